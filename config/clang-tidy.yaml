# The exceptions, in order:
# - glibc's own signatures, reserved names and parameter names are what the library has to define;
# - glibc has no memcpy_s;
# - frames carry text without a closing zero.
Checks: >
  bugprone-*, cert-*, clang-analyzer-*, misc-*, performance-*, portability-*,
  readability-braces-around-statements, readability-function-cognitive-complexity,
  -bugprone-easily-swappable-parameters, -bugprone-reserved-identifier, -cert-dcl37-c, -cert-dcl51-cpp,
  -clang-analyzer-security.insecureAPI.DeprecatedOrUnsafeBufferHandling,
  -bugprone-not-null-terminated-result
WarningsAsErrors: "*"
HeaderFilterRegex: preload.h
CheckOptions:
  - { key: readability-function-cognitive-complexity.IgnoreMacros, value: true }
