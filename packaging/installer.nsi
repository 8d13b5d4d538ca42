; The installer for Windows. installer.py compiles this file with NSIS, and defines these names:
;   VERSION  the version of knngui
;   APP      the folder of the packaged app
;   WORK     a folder with the installer's pictures and with removal.nsh
;   OUTPUT   the file to write

Unicode true
ManifestDPIAware true
RequestExecutionLevel user ; All goes into the user's own folders, so no administrator is needed.
SetCompressor /SOLID lzma
AllowSkipFiles off

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh
!include "${WORK}\removal.nsh"

!define WINDOW "$INSTDIR\knngui-window.exe"
!define SHORTCUT "$SMPROGRAMS\knngui.lnk"
!define APP_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\knngui"
!define EXTENSION_KEY "Software\Classes\.knn"
!define FILE_TYPE "knngui.scene"
!define FILE_TYPE_KEY "Software\Classes\${FILE_TYPE}"

Name "knngui ${VERSION}"
BrandingText " "
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\knngui"
InstallDirRegKey HKCU "${APP_KEY}" InstallLocation

!define MUI_ICON "${WORK}\icon.ico"
!define MUI_UNICON "${WORK}\icon.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${WORK}\side.bmp"
!define MUI_WELCOMEPAGE_TITLE "Install knngui ${VERSION}"
!define MUI_WELCOMEPAGE_TEXT "knngui teaches k-nearest neighbours.$\n$\n\
    It is installed for you alone, so you need no administrator.$\n$\n\
    If you have installed knngui before, this version replaces it. Your scenes and settings stay."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "knngui is ready"
!define MUI_FINISHPAGE_TEXT "knngui is now in the Start menu.$\n$\n\
    A double-click on a .knn file opens it too."
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!define MUI_FINISHPAGE_RUN_TEXT "Start knngui now"
!insertmacro MUI_PAGE_FINISH

!define MUI_UNCONFIRMPAGE_TEXT_TOP "knngui will be removed. Your scenes and settings stay, \
    and so does any file that you have saved in this folder."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Shows the message, unless the run is silent, and ends with the exit status 2.
!macro Fail message
    MessageBox MB_OK|MB_ICONSTOP "${message}" /SD IDOK
    SetErrorLevel 2
    Quit
!macroend

; Asks the user to close a program for as long as it runs. The program is never ended from here,
; because it may hold unsaved work. Windows lets nobody write to a program that is running.
!macro WaitUntilClosed program
    ${DoWhile} ${FileExists} "${program}"
        ClearErrors
        FileOpen $0 "${program}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
            "knngui is still open. Save your work, close knngui, and then click Retry." \
            /SD IDCANCEL IDRETRY`
            SetErrorLevel 2
            Quit
        ${EndIf}
    ${Loop}
!macroend

!macro WaitUntilAppIsClosed folder
    !insertmacro WaitUntilClosed "${folder}\knngui-window.exe"
    !insertmacro WaitUntilClosed "${folder}\knngui.exe"
!macroend

; Tells Explorer that the program for a type of file has changed (SHCNE_ASSOCCHANGED).
!macro RefreshFileTypes
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Function .onInit
    ${IfNot} ${AtLeastWin10}
    ${OrIfNot} ${RunningX64}
        !insertmacro Fail "knngui needs a 64-bit Windows 10 or 11."
    ${EndIf}
FunctionEnd

; Only the older copy's own uninstaller knows which files that copy brought.
Section "Remove an older copy"
    ReadRegStr $1 HKCU "${APP_KEY}" InstallLocation
    ${If} $1 != ""
    ${AndIf} ${FileExists} "$1\uninstall.exe"
        !insertmacro WaitUntilAppIsClosed $1
        DetailPrint "Removing the older copy"
        ; With _?= the uninstaller runs where it is. So we can wait for it, but must delete it.
        ClearErrors
        ExecWait '"$1\uninstall.exe" /S _?=$1'
        ${If} ${Errors}
            !insertmacro Fail "The older copy in $1 could not be removed. \
                Restart the computer, and then run this installer again."
        ${EndIf}
        Delete "$1\uninstall.exe"
        RMDir $1
    ${EndIf}
SectionEnd

; The uninstaller comes first, so that even an installation that broke off can be removed.
Section "Add to the list of installed apps"
    !insertmacro WaitUntilAppIsClosed $INSTDIR
    SetOutPath $INSTDIR
    ClearErrors
    WriteUninstaller "$INSTDIR\uninstall.exe"
    ${If} ${Errors}
        !insertmacro Fail "knngui cannot be installed, because $INSTDIR cannot be written to."
    ${EndIf}
    WriteRegStr HKCU "${APP_KEY}" DisplayName "knngui"
    WriteRegStr HKCU "${APP_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${APP_KEY}" DisplayIcon "${WINDOW}"
    WriteRegStr HKCU "${APP_KEY}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${APP_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${APP_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${APP_KEY}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${APP_KEY}" NoModify 1
    WriteRegDWORD HKCU "${APP_KEY}" NoRepair 1
SectionEnd

Section "Copy the app"
    File /r "${APP}\*"
SectionEnd

Section "Add to the Start menu"
    SetOutPath $DOCUMENTS ; The app starts in this folder, so its file dialogs do too.
    CreateShortcut "${SHORTCUT}" "${WINDOW}"
SectionEnd

Section "Open .knn files"
    WriteRegStr HKCU "${FILE_TYPE_KEY}" "" "knngui scene"
    WriteRegStr HKCU "${FILE_TYPE_KEY}\DefaultIcon" "" "${WINDOW},0"
    WriteRegStr HKCU "${FILE_TYPE_KEY}\shell\open\command" "" '"${WINDOW}" "%1"'
    WriteRegStr HKCU "${EXTENSION_KEY}" "" "${FILE_TYPE}"
    !insertmacro RefreshFileTypes
SectionEnd

; Each file is deleted by its name, and a folder only once it is empty. So whatever the user has
; saved among the app's files stays.
Section "Uninstall"
    !insertmacro WaitUntilAppIsClosed $INSTDIR
    ClearErrors
    !insertmacro DeleteAppFiles
    ${If} ${Errors}
        !insertmacro Fail "Some files in $INSTDIR are in use. \
            Restart the computer, and then uninstall knngui again."
    ${EndIf}
    Delete "$INSTDIR\uninstall.exe"
    !insertmacro RemoveEmptyAppFolders
    RMDir $INSTDIR
    Delete "${SHORTCUT}"

    ReadRegStr $0 HKCU "${EXTENSION_KEY}" ""
    ${If} $0 == "${FILE_TYPE}" ; Another program may have taken the extension since.
        DeleteRegValue HKCU "${EXTENSION_KEY}" ""
        DeleteRegKey /ifempty HKCU "${EXTENSION_KEY}"
    ${EndIf}
    DeleteRegKey HKCU "${FILE_TYPE_KEY}"
    DeleteRegKey HKCU "${APP_KEY}"
    !insertmacro RefreshFileTypes
SectionEnd
