@echo off
rem The countersign command of a packaged app.
setlocal
set "APP=%~dp0.."
if "%~1"=="" (
  start "" "%APP%\Countersign.exe"
  exit /b
)
set ELECTRON_RUN_AS_NODE=1
if "%~1"=="mcp" (
  "%APP%\Countersign.exe" "%APP%\resources\app.asar\out\main\mcp-server.js" %2 %3
) else (
  "%APP%\Countersign.exe" "%APP%\resources\app.asar\out\main\cli.js" %*
)
