#!/bin/sh
# The app without a window. A script and no link, so that any USB stick can hold it.
exec "$(dirname "$(readlink -f "$0")")/@name" --@command "$@@"
