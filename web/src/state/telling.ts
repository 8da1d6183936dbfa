// The app keeps its state in the storage, the address and the engine. When any changes, all is drawn again.
export const listeners = new Set<() => void>();
export const tell = () => listeners.forEach((listener) => listener());
