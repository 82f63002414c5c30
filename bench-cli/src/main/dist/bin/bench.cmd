@echo off
rem Runs Lagbench. Honours JAVA_HOME and JAVA_OPTS.
setlocal
set "jar=%~dp0..\lib\bench.jar"
rem Among the sources, the jar is the one that the launcher has built.
if not exist "%jar%" set "jar=%~dp0..\..\..\..\..\target\launcher\windows\bench.jar"
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java.exe"

rem The JVM refuses two collectors, so ours gives way to the user's.
set "gc=-XX:+UseSerialGC -Xmn32m"
set | findstr /r /c:"^[_A-Z]*JAVA_[_A-Z]*=.*-XX:+Use[A-Za-z0-9]*GC\>" >nul && set "gc="
"%java%" "@%~dp0..\lib\jvm.options" %gc% %JAVA_OPTS% -jar "%jar%" %*
exit /b %errorlevel%
