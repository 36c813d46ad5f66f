#pragma once

#include <osgDB/FileNameUtils>
#include <osgDB/Registry>

#include <algorithm>

namespace osgDB
{

template<class Offer> void Registry::offerToFormats(const std::string& fileName, Offer offer)
{
    // Every format is asked, since some go by content or by a pattern in the name. Each is asked once.
    ReaderWriterList asked;
    const auto askNewFormats = [&] {
        for (const osg::ref_ptr<ReaderWriter>& format : copyReaderWriterList())
        {
            if (std::ranges::count(asked, format) > 0) continue;
            asked.push_back(format);
            if (offer(*format)) return true;
        }
        return false;
    };
    if (askNewFormats()) return;
    if (!getFileExtension(fileName).empty()) loadLibrary(createLibraryNameForFile(fileName));
    askNewFormats();
}

} // namespace osgDB
