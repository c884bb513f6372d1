#include "base/win32/paths.h"

#include "base/encoding.h"
#include "base/system.h"

#include <errno.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

static const wchar_t long_form[] = L"\\\\?\\";
static const wchar_t long_share_form[] = L"\\\\?\\UNC\\";
static const wchar_t device_form[] = L"\\\\.\\";
static const wchar_t share_form[] = L"\\\\";

const char drift_system_separators[] = "/\\";

static bool is_separator(char character)
{
    return character == '/' || character == '\\';
}

size_t drift_system_root_length(const char *path)
{
    if (is_separator(path[0]) && is_separator(path[1])) {
        size_t length = strlen("//");
        for (int name = 0; name < 2; ++name) { // the server's, and the share's
            length += strcspn(path + length, drift_system_separators);
            length += path[length] != 0;
        }
        return length;
    }
    const bool drive = path[0] && path[1] == ':' && is_separator(path[2]);
    return drive ? strlen("C:/") : is_separator(path[0]);
}

bool drift_win32_failed(void)
{
    static const struct {
        DWORD code;
        int cause;
    } causes[] = {
        {ERROR_FILE_NOT_FOUND, ENOENT},
        {ERROR_PATH_NOT_FOUND, ENOENT},
        {ERROR_FILE_EXISTS, EEXIST},
        {ERROR_ALREADY_EXISTS, EEXIST},
        {ERROR_ACCESS_DENIED, EACCES},
        {ERROR_SHARING_VIOLATION, EBUSY},
        {ERROR_WRITE_PROTECT, EROFS},
        {ERROR_DISK_FULL, ENOSPC},
        {ERROR_HANDLE_DISK_FULL, ENOSPC},
        {ERROR_DIRECTORY, ENOTDIR},
        {ERROR_INVALID_NAME, EINVAL},
        {ERROR_NO_UNICODE_TRANSLATION, EILSEQ},
        {ERROR_INSUFFICIENT_BUFFER, ENAMETOOLONG},
        {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
    };
    const DWORD code = GetLastError();
    errno = EIO;
    for (uint32_t i = 0; i < DRIFT_COUNT(causes); ++i) {
        errno = causes[i].code == code ? causes[i].cause : errno;
    }
    return false;
}

static bool starts_with(const wchar_t *text, const wchar_t *start)
{
    return wcsncmp(text, start, wcslen(start)) == 0;
}

bool drift_win32_path_from(drift_win32_path *converted, const char *path)
{
    drift_win32_path given;
    wchar_t full[DRIFT_PATH_SIZE - DRIFT_COUNT(long_share_form)];
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given.text,
                             DRIFT_PATH_SIZE)) {
        return drift_win32_failed();
    }
    const DWORD length = GetFullPathNameW(given.text, DRIFT_COUNT(full), full, NULL);
    if (length == 0 || length >= DRIFT_COUNT(full)) {
        errno = length == 0 ? ENOENT : ENAMETOOLONG;
        return false;
    }
    const bool ready = starts_with(full, long_form) || starts_with(full, device_form);
    const bool shared = !ready && starts_with(full, share_form);
    wcscpy(converted->text, ready ? L"" : shared ? long_share_form : long_form);
    wcscat(converted->text, full + (shared ? wcslen(share_form) : 0));
    return true;
}

void drift_win32_path_append(drift_buffer *buffer, const wchar_t *path)
{
    const bool shared = starts_with(path, long_share_form);
    drift_buffer_print(buffer, "%s", shared ? "//" : "");
    path += shared ? wcslen(long_share_form) : starts_with(path, long_form) ? wcslen(long_form) : 0;
    while (*path) {
        bool paired;
        const uint32_t code_point = drift_utf16_decode(path[0], path[1], &paired);
        char bytes[4];
        drift_buffer_append(buffer, bytes,
                            drift_utf8_encode(bytes, code_point == '\\' ? '/' : code_point));
        path += 1 + paired;
    }
}

bool drift_system_data_folder(drift_buffer *folder)
{
    drift_win32_path found;
    const DWORD length = GetEnvironmentVariableW(L"APPDATA", found.text, DRIFT_PATH_SIZE);
    if (length == 0 || length >= DRIFT_PATH_SIZE) {
        return false;
    }
    drift_win32_path_append(folder, found.text);
    return true;
}
