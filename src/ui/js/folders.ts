// The files of a drop or of a picker. One that is in a folder has its path for a name.

/** A home folder that is dropped by mistake must not be walked to its end. */
const MOST_ENTRIES = 20_000;

const renamed = (file: File, path: string): File => new File([file], path);

export function chosenFiles(picker: HTMLInputElement): File[] {
  return Array.from(picker.files ?? [], (file) =>
    renamed(file, file.webkitRelativePath || file.name),
  );
}

/** A folder is listed too, with a `/` after its path. Rejects with a `RangeError` if there are too many. */
export async function droppedFiles(dropped: DataTransfer): Promise<File[]> {
  const files: File[] = [];
  const entries: FileSystemEntry[] = [];
  // The items are gone after the first `await`.
  for (const item of Array.from(dropped.items)) {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    if (entry?.isDirectory) entries.push(entry);
    else if (file) files.push(file);
  }
  // It grows meanwhile.
  for (const entry of entries) {
    if (entry.isFile) {
      const file = await new Promise<File>((resolve, reject) =>
        (entry as FileSystemFileEntry).file(resolve, reject),
      );
      files.push(renamed(file, entry.fullPath.slice(1)));
    } else {
      files.push(new File([], `${entry.fullPath.slice(1)}/`));
      await addChildren(entry as FileSystemDirectoryEntry, entries);
    }
  }
  return files;
}

async function addChildren(folder: FileSystemDirectoryEntry, entries: FileSystemEntry[]) {
  const reader = folder.createReader();
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return;
    entries.push(...batch.filter((entry) => !entry.name.startsWith(".")));
    if (entries.length > MOST_ENTRIES) throw new RangeError("too many files");
  }
}
