appId: app.countersign.desktop
productName: Countersign
directories:
  buildResources: build
  output: dist
files:
  - out/**
  - resources/**
  - docs/**
  # Declarations are left out unless they are named like this, and strategies are checked against them.
  - from: resources/strategies
    to: resources/strategies
    filter: "*.d.ts"
  - from: node_modules/typescript-6/lib
    to: node_modules/typescript-6/lib
    filter: "lib.{es,decorators}*.d.ts"
# Programs and native code cannot run from inside the archive, and Python cannot read it.
asarUnpack:
  - node_modules/node-notifier/vendor/**
  - node_modules/open/xdg-open
  - resources/mt5/**
  - "**/*.node"
# Every native package ships Node-API binaries, which load in Electron as they are.
npmRebuild: false
electronFuses:
  # The MCP server and strategy processes are this program run as Node.
  runAsNode: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableCookieEncryption: true
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
win:
  target: nsis
  extraFiles:
    - from: build/countersign.cmd
      to: bin/countersign.cmd
nsis:
  oneClick: false
  perMachine: false
  # Windows shows toasts with buttons only for an app id that has a Start-menu shortcut.
  createStartMenuShortcut: true
linux:
  target: AppImage
  category: Office
  executableName: countersign
  extraFiles:
    - from: build/countersign.sh
      to: bin/countersign
