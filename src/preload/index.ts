import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { type Bridge, IPC_CALL, IPC_EVENT } from '#shared/bridge';

const bridge: Bridge = {
  call: (operation, input) => ipcRenderer.invoke(IPC_CALL, operation, input),
  locate: async (file) => ({ result: { path: webUtils.getPathForFile(file) } }),
  listen(onEvent, onLink) {
    ipcRenderer.on(IPC_EVENT, (_source, event) => onEvent(event));
    onLink(true);
  },
};

contextBridge.exposeInMainWorld('countersign', bridge);
