#pragma once

// Words for why a read or a write failed.

#include <osg/Notify>
#include <osgDB/FileNameUtils>
#include <osgDB/Registry>

#include <algorithm>

namespace osgDB
{

/// Why no format took the file. `action` is "read" or "write".
inline std::string whyNotHandled(const std::string& fileName, const std::string& action)
{
    const std::string extension = getLowerCaseFileExtension(fileName);
    if (containsServerAddress(fileName)) return "no plugin can " + action + " files by " + getServerProtocol(fileName);
    if (extension.empty()) return "the name has no extension to tell its format";
    if (Registry::instance()->getReaderWriterForExtension(extension))
        return "the plugin for ." + extension + " files cannot " + action + " this kind of content";
    return "there is no plugin for ." + extension + " files";
}

/// The one message that a failed read or write gives.
template<class Result> void reportFailure(const std::string& action, const std::string& fileName, const Result& result)
{
    std::string cause = result.statusMessage();
    while (cause.ends_with('\n')) cause.pop_back();
    // A format's message may name the file as well.
    if (cause.starts_with(fileName + ": ")) cause.erase(0, fileName.size() + 2);
    OSG_WARN << "Cannot " << action << " \"" << fileName << "\": " << cause << std::endl;
}

/// Of two results, the one that tells the user more.
template<class Result> void keepMoreTelling(Result& best, const Result& next)
{
    if (best < next || (best.status() == next.status() && best.message().empty())) best = next;
}

} // namespace osgDB
