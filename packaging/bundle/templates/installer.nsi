; Installs for one user, with no administrator and no questions. /S does it silently.
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
Name "@title"
OutFile "@setup"
InstallDir "$LOCALAPPDATA\Programs\@title"
BrandingText "@title @version"

!define PROGRAM "$INSTDIR\@title.exe"
!define CLASSES "Software\Classes"
!define KIND "LogisticLab.Work"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\@name"
!define MUI_ICON "@icon"
!define MUI_UNICON "@icon"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"

!include LogicLib.nsh
!include MUI2.nsh
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Only what we put there, and only once the app is closed: a running program cannot be deleted.
!macro RemoveApp
    ${Do}
        Delete "${PROGRAM}"
        ${IfNot} ${FileExists} "${PROGRAM}"
            RMDir /r "$INSTDIR\_internal"
            Delete "$INSTDIR\logreg-*.exe"
            ${Break}
        ${EndIf}
        MessageBox MB_RETRYCANCEL "@title is open. Close it, then retry." /SD IDCANCEL IDRETRY +2
        Abort
    ${Loop}
!macroend

!macro TellExplorer
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
    ${If} ${FileExists} "${PROGRAM}"
        !insertmacro RemoveApp ; libraries of two versions must not mix
    ${EndIf}
    SetOutPath "$INSTDIR"
    File /r "@app"
    WriteUninstaller "$INSTDIR\Uninstall.exe"
    CreateShortcut "$SMPROGRAMS\@title.lnk" "${PROGRAM}"

    WriteRegStr HKCU "${CLASSES}\.logreg" "" "${KIND}"
    WriteRegStr HKCU "${CLASSES}\${KIND}" "" "@title work"
    WriteRegStr HKCU "${CLASSES}\${KIND}\DefaultIcon" "" "${PROGRAM},0"
    WriteRegStr HKCU "${CLASSES}\${KIND}\shell\open\command" "" '"${PROGRAM}" "%1"'
    !insertmacro TellExplorer

    WriteRegStr HKCU "${LISTING}" DisplayName "@title"
    WriteRegStr HKCU "${LISTING}" DisplayVersion "@version"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "${PROGRAM}"
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\Uninstall.exe"'
    WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
    WriteRegDWORD HKCU "${LISTING}" EstimatedSize @size
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

; Settings and autosaved work stay.
Section Uninstall
    !insertmacro RemoveApp
    Delete "$INSTDIR\Uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\@title.lnk"
    DeleteRegKey HKCU "${CLASSES}\.logreg"
    DeleteRegKey HKCU "${CLASSES}\${KIND}"
    DeleteRegKey HKCU "${LISTING}"
    !insertmacro TellExplorer
SectionEnd
