#include <osgDB/FileNameUtils>

#include "osg/util/Text.h"

#include <osgDB/Registry>

#include <filesystem>

namespace osgDB
{

namespace
{

constexpr const char* pathSeparators = "/\\";

bool isPathSeparator(char c) { return c == UNIX_PATH_SEPARATOR || c == WINDOWS_PATH_SEPARATOR; }

std::size_t simpleNameStart(const std::string& path)
{
    const std::size_t separator = path.find_last_of(pathSeparators);
    return separator == path.npos ? 0 : separator + 1;
}

/// The position of the extension's dot, or the size if there is none.
std::size_t extensionStart(const std::string& path)
{
    const std::size_t dot = path.rfind('.');
    return dot == path.npos || dot < simpleNameStart(path) ? path.size() : dot;
}

std::string withCharacterReplaced(std::string text, char from, char to)
{
    std::ranges::replace(text, from, to);
    return text;
}

/// Removes the first run of digits, or else the first character, and returns it. Leading zeros are dropped.
std::string_view takeNameToken(std::string_view& name)
{
    const std::size_t digits = std::min(name.find_first_not_of("0123456789"), name.size());
    std::string_view token = name.substr(0, std::max<std::size_t>(digits, 1));
    name.remove_prefix(token.size());
    while (token.size() > 1 && token[0] == '0') token.remove_prefix(1);
    return token;
}

} // namespace

std::string getFilePath(const std::string& path)
{
    return path.substr(0, std::max<std::size_t>(simpleNameStart(path), 1) - 1);
}
std::string getSimpleFileName(const std::string& path) { return path.substr(simpleNameStart(path)); }
std::string getStrippedName(const std::string& path) { return getNameLessExtension(getSimpleFileName(path)); }
std::string getNameLessExtension(const std::string& path) { return path.substr(0, extensionStart(path)); }
std::string getNameLessAllExtensions(const std::string& path)
{
    return path.substr(0, path.find('.', simpleNameStart(path)));
}
std::string getFileExtensionIncludingDot(const std::string& path) { return path.substr(extensionStart(path)); }
std::string getFileExtension(const std::string& path) { return getFileExtensionIncludingDot(path).erase(0, 1); }
std::string getLowerCaseFileExtension(const std::string& path) { return convertToLowerCase(getFileExtension(path)); }

std::string getPathRoot(const std::string& path)
{
    if (path.starts_with('/')) return "/";
    return path.size() >= 2 && path[1] == ':' ? path.substr(0, 2) : "";
}

bool isAbsolutePath(const std::string& path) { return path.starts_with('\\') || !getPathRoot(path).empty(); }

std::string getPathRelative(const std::string& from, const std::string& to)
{
    if (getPathRoot(from) != getPathRoot(to)) return getSimpleFileName(to);

    const auto normal = [](const std::string& path) {
        return std::filesystem::path(convertFileNameToUnixStyle(path)).lexically_normal();
    };
    std::string way = normal(to).lexically_relative(normal(from)).string();
    if (way.ends_with('/')) way.pop_back();
    return way == "." ? "" : way;
}

std::string concatPaths(const std::string& left, const std::string& right)
{
    if (left.empty()) return right;
    return left.substr(0, left.size() - isPathSeparator(left.back())) + getNativePathSeparator() + right;
}

std::string getRealPath(const std::string& path)
{
    std::error_code error;
    const std::filesystem::path real = std::filesystem::canonical(path, error);
    return error ? path : real.string();
}

void getPathElements(const std::string& path, std::vector<std::string>& elements)
{
    elements = osg::text::split(path, pathSeparators);
}

char getNativePathSeparator() { return UNIX_PATH_SEPARATOR; }
bool isFileNameNativeStyle(const std::string& path) { return path.find(WINDOWS_PATH_SEPARATOR) == path.npos; }
std::string convertFileNameToNativeStyle(const std::string& path) { return convertFileNameToUnixStyle(path); }
std::string convertFileNameToUnixStyle(const std::string& path) { return withCharacterReplaced(path, '\\', '/'); }
std::string convertFileNameToWindowsStyle(const std::string& path) { return withCharacterReplaced(path, '/', '\\'); }

std::string convertToLowerCase(const std::string& text) { return osg::text::lowerCase(text); }
bool equalCaseInsensitive(const std::string& lhs, const std::string& rhs)
{
    return osg::text::equalIgnoringCase(lhs, rhs);
}
bool equalCaseInsensitive(const std::string& lhs, const char* rhs)
{
    return rhs && osg::text::equalIgnoringCase(lhs, rhs);
}

bool containsServerAddress(const std::string& url)
{
    const std::string protocol = getServerProtocol(url);
    return !protocol.empty() && Registry::instance()->isProtocolRegistered(protocol);
}

std::string getServerProtocol(const std::string& url)
{
    const std::size_t end = url.find("://");
    return end == url.npos ? "" : url.substr(0, end);
}

std::string getServerAddress(const std::string& url)
{
    const std::size_t mark = url.find("://");
    return mark == url.npos ? "" : url.substr(mark + 3, url.find('/', mark + 3) - (mark + 3));
}

std::string getServerFileName(const std::string& url)
{
    const std::size_t mark = url.find("://");
    if (mark == url.npos) return url;
    const std::size_t slash = url.find('/', mark + 3);
    return slash == url.npos ? "" : url.substr(slash + 1);
}

bool FileNameComparator::operator()(const std::string& lhs, const std::string& rhs) const
{
    std::string_view left = lhs, right = rhs;
    while (!left.empty() && !right.empty())
    {
        const std::string_view a = takeNameToken(left), b = takeNameToken(right);
        if (a == b) continue;
        const bool numbers = a[0] >= '0' && a[0] <= '9' && b[0] >= '0' && b[0] <= '9';
        return numbers && a.size() != b.size() ? a.size() < b.size() : a < b;
    }
    return left.empty() && right.empty() ? lhs < rhs : left.empty();
}

void stringcopy(char* dest, const char* src, size_t length)
{
    if (length > 0) dest[std::string_view(src).copy(dest, length - 1)] = '\0';
}

} // namespace osgDB
