#include "base/system.h"
#include "base/win32/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <wchar.h>
#include <windows.h>

enum {
    // A virus scanner or an indexer holds a file for a moment after it is written.
    RENAME_TRIES = 20,
    MILLISECONDS_BETWEEN_TRIES = 10,
    BITS_IN_A_WORD = 32,
};

// NULL on failure. Others may go on reading, writing and replacing the file, as under POSIX.
static HANDLE open_handle(const char *path, DWORD access, DWORD disposition, DWORD flags)
{
    drift_win32_path wide;
    if (!drift_win32_path_from(&wide, path)) {
        return NULL;
    }
    const DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    HANDLE handle = CreateFileW(wide.text, access, sharing, NULL, disposition, flags, NULL);
    if (handle == INVALID_HANDLE_VALUE) {
        drift_win32_failed();
        return NULL;
    }
    return handle;
}

// Opens a folder too, but only to ask about it.
static HANDLE open_to_ask(const char *path)
{
    return open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

// Takes over the handle, which may be NULL.
static FILE *stream_of(HANDLE handle, bool writing)
{
    if (!handle) {
        return NULL;
    }
    const int descriptor = _open_osfhandle((intptr_t)handle, writing ? _O_WRONLY : _O_RDONLY);
    if (descriptor < 0) {
        CloseHandle(handle);
        return NULL;
    }
    FILE *stream = _fdopen(descriptor, writing ? "wb" : "rb");
    if (!stream) {
        _close(descriptor);
    }
    return stream;
}

static drift_file_status describe(HANDLE handle)
{
    BY_HANDLE_FILE_INFORMATION found;
    if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, &found)) {
        return (drift_file_status){.kind = DRIFT_PATH_DEVICE};
    }
    return (drift_file_status){
        found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? DRIFT_PATH_FOLDER : DRIFT_PATH_FILE,
        (uint64_t)found.nFileSizeHigh << BITS_IN_A_WORD | found.nFileSizeLow,
        found.dwVolumeSerialNumber,
        (uint64_t)found.nFileIndexHigh << BITS_IN_A_WORD | found.nFileIndexLow,
        (uint64_t)found.ftLastWriteTime.dwHighDateTime << BITS_IN_A_WORD |
            found.ftLastWriteTime.dwLowDateTime,
    };
}

bool drift_system_status(const char *path, drift_file_status *status)
{
    HANDLE handle = open_to_ask(path);
    if (handle) {
        *status = describe(handle);
        CloseHandle(handle);
    }
    return handle != NULL;
}

FILE *drift_system_open_input(const char *path, drift_file_status *status)
{
    HANDLE handle = open_handle(path, GENERIC_READ, OPEN_EXISTING, FILE_FLAG_SEQUENTIAL_SCAN);
    if (handle) {
        *status = describe(handle);
    }
    return stream_of(handle, false);
}

FILE *drift_system_create(const char *path)
{
    return stream_of(open_handle(path, GENERIC_WRITE, CREATE_NEW, FILE_ATTRIBUTE_NORMAL), true);
}

// A file that Windows is to delete on closing cannot be reprieved.
FILE *drift_system_create_unnamed(const char *folder)
{
    (void)folder;
    return NULL;
}

bool drift_system_give_name(FILE *unnamed, const char *path)
{
    (void)unnamed;
    (void)path;
    errno = ENOSYS;
    return false;
}

// No path here means "standard output".
FILE *drift_system_open_own_output(const drift_file_status *status)
{
    (void)status;
    return NULL;
}

FILE *drift_system_open_device(const char *path)
{
    return stream_of(open_handle(path, GENERIC_WRITE, OPEN_EXISTING, 0), true);
}

// A file takes its permissions from its folder.
void drift_system_copy_mode(const char *path, FILE *stream)
{
    (void)path;
    (void)stream;
}

bool drift_system_sync(FILE *stream)
{
    return _commit(_fileno(stream)) == 0;
}

bool drift_system_rename(const char *from, const char *to)
{
    drift_win32_path old_name;
    drift_win32_path new_name;
    if (!drift_win32_path_from(&old_name, from) || !drift_win32_path_from(&new_name, to)) {
        return false;
    }
    const DWORD flags = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;
    for (int tries = 1; !MoveFileExW(old_name.text, new_name.text, flags); ++tries) {
        drift_win32_failed();
        if (tries == RENAME_TRIES || (errno != EACCES && errno != EBUSY)) {
            return false;
        }
        Sleep(MILLISECONDS_BETWEEN_TRIES);
    }
    return true;
}

bool drift_system_remove(const char *path)
{
    drift_win32_path wide;
    return drift_win32_path_from(&wide, path) && (DeleteFileW(wide.text) || drift_win32_failed());
}

bool drift_system_make_folder(const char *path)
{
    drift_win32_path wide;
    return drift_win32_path_from(&wide, path) &&
           (CreateDirectoryW(wide.text, NULL) || drift_win32_failed());
}

static HANDLE start_listing(const char *folder, WIN32_FIND_DATAW *entry)
{
    drift_buffer pattern = {0};
    drift_buffer_print(&pattern, "%s/*", folder);
    drift_win32_path wide;
    const bool converted = drift_win32_path_from(&wide, pattern.bytes);
    drift_buffer_release(&pattern);
    HANDLE listing = converted ? FindFirstFileW(wide.text, entry) : NULL;
    if (listing == INVALID_HANDLE_VALUE) {
        drift_win32_failed();
        return NULL;
    }
    return listing;
}

bool drift_system_list(const char *folder, drift_name_visitor *visit, void *user)
{
    WIN32_FIND_DATAW entry;
    HANDLE listing = start_listing(folder, &entry);
    if (!listing) {
        return false;
    }
    drift_buffer name = {0};
    do {
        if (wcscmp(entry.cFileName, L".") != 0 && wcscmp(entry.cFileName, L"..") != 0) {
            name.size = 0;
            drift_win32_path_append(&name, entry.cFileName);
            visit(user, name.bytes);
        }
    } while (FindNextFileW(listing, &entry));
    const bool whole = GetLastError() == ERROR_NO_MORE_FILES || drift_win32_failed();
    FindClose(listing);
    drift_buffer_release(&name);
    return whole;
}

bool drift_system_real_path(const char *path, drift_buffer *real)
{
    HANDLE handle = open_to_ask(path);
    if (!handle) {
        return false;
    }
    drift_win32_path found;
    const DWORD length = GetFinalPathNameByHandleW(handle, found.text, DRIFT_PATH_SIZE, 0);
    CloseHandle(handle);
    // Some drives, such as those in memory, cannot say.
    if ((length == 0 || length >= DRIFT_PATH_SIZE) && !drift_win32_path_from(&found, path)) {
        return false;
    }
    drift_win32_path_append(real, found.text);
    return true;
}

uint32_t drift_system_process_tag(void)
{
    return GetCurrentProcessId();
}
