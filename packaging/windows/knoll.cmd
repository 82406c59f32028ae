@echo off
rem Runs the knoll command on the Node that is inside Electron.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\Knoll.exe" "%~dp0..\resources\app.asar\out\main\knoll.js" %*
exit /b %errorlevel%
