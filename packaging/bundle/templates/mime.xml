<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-logistic-lab">
    <comment>@title work</comment>
    <sub-class-of type="application/json"/>
    <icon name="application-x-logistic-lab"/>
    <glob pattern="*.logreg"/>
  </mime-type>
</mime-info>
