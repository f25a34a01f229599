; The Windows installer. It installs for one user, so it needs no administrator, and it asks nothing.
; The ledger is in $LOCALAPPDATA\hardwon, which nothing here touches.
; makensis -DVERSION=1.0.0 -DSOURCE=the\built\folder -DICON=icon.ico -DOUTPUT=setup.exe installer.nsi

Unicode true
!ifdef TARGET
  Target ${TARGET}
!endif
Name "Hardwon"
OutFile "${OUTPUT}"
Icon "${ICON}"
UninstallIcon "${ICON}"
BrandingText "Hardwon ${VERSION}"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
AutoCloseWindow true

!define FOLDER "$LOCALAPPDATA\Programs\Hardwon"
!define SHORTCUT "$SMPROGRAMS\Hardwon.lnk"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Hardwon"

Page instfiles
UninstallText "This removes the Hardwon program. Your campaigns stay, in $LOCALAPPDATA\hardwon."
UninstPage uninstConfirm
UninstPage instfiles

; Windows can't delete a program that runs, so this also keeps a running Hardwon from losing half its files.
!macro RemoveProgram
  retry:
    Delete "${FOLDER}\Hardwon.exe"
    IfFileExists "${FOLDER}\Hardwon.exe" 0 stopped
    MessageBox MB_RETRYCANCEL "Hardwon is running. Press Stop in its window, and then Retry." /SD IDCANCEL IDRETRY retry
    SetErrorLevel 2
    Quit
  stopped:
    RMDir /r "${FOLDER}\_internal"
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "${FOLDER}"
  File /r "${SOURCE}\*"
  WriteUninstaller "${FOLDER}\Uninstall.exe"
  CreateDirectory "$SMPROGRAMS"
  CreateShortcut "${SHORTCUT}" "${FOLDER}\Hardwon.exe"
  WriteRegStr HKCU "${LISTING}" DisplayName "Hardwon"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "${FOLDER}\Hardwon.exe"
  WriteRegStr HKCU "${LISTING}" UninstallString '"${FOLDER}\Uninstall.exe"'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Function .onInstSuccess
  IfSilent +2
  Exec '"${FOLDER}\Hardwon.exe"'
FunctionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "${FOLDER}\Uninstall.exe"
  RMDir "${FOLDER}"
  Delete "${SHORTCUT}"
  DeleteRegKey HKCU "${LISTING}"
SectionEnd
