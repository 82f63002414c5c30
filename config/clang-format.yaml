BasedOnStyle: LLVM
IndentWidth: 4
ColumnLimit: 100
