@echo off
rem Runs Lagbench from its sources, building them first if they have changed. Honours JAVA_HOME and JAVA_OPTS.
setlocal
set "root=%~dp0."
set "copy=%~dp0target\launcher\windows"
set "jar=%copy%\bench.jar"

rem The build uses a mirror of the sources. Robocopy's status is 0 only when the mirror was up to date.
set "stale="
if not exist "%jar%" set "stale=1"
robocopy "%root%" "%copy%" pom.xml jvm.config /S /LEV:2 /XD target >nul || set "stale=1"
robocopy "%root%\clients" "%copy%\clients" /MIR /XD __pycache__ >nul || set "stale=1"
for /d %%g in ("%root%\examples\*-game") do (
  robocopy "%%g" "%copy%\examples\%%~nxg" /MIR /XD __pycache__ >nul || set "stale=1"
)
for /d %%m in ("%root%\*") do if exist "%%m\src\main" (
  robocopy "%%m\src\main" "%copy%\%%~nxm\src\main" /MIR >nul || set "stale=1"
)
if not defined stale goto run

echo bench: building; this happens once after each change to the sources 1>&2
if exist "%jar%" del "%jar%"
call mvn -B -q -f "%copy%\pom.xml" -Dquick -DjarOnly -Dmaven.test.skip -pl bench-cli -am clean package 1>&2 || exit /b 3
move /y "%copy%\bench-cli\target\bench.jar" "%jar%" >nul || exit /b 3

:run
rem This hands over for good: "call" would expand each percent sign in the arguments again.
endlocal & "%~dp0bench-cli\src\main\dist\bin\bench.cmd" %*
