appId: app.countersign.desktop
productName: Countersign
directories:
  buildResources: build
  output: dist
files:
  - out/**
  - resources/**
  - docs/**
asarUnpack:
  - node_modules/node-notifier/vendor/**
  - resources/mt5/**
  - "**/*.node"
# better-sqlite3 ships Node-API binaries, which load in Electron as they are.
npmRebuild: false
win:
  target: nsis
linux:
  target: AppImage
  category: Office
