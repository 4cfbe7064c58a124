shapecalc_executable(shapecalc-lsp-server shapecalc-lsp-server.cpp
  USES ToolCommon UPSTREAM MLIRLspServerLib)
