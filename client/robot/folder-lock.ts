/** `Mailbox.exchange` takes the lock itself. */
export const withFolderLock = <Value>(_folder: string, _timeoutMs: number, work: () => Promise<Value>) => work();
