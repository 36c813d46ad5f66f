#include "Layouts.h"

#include <osg/LOD>
#include <osg/Sequence>

#include <charconv>
#include <cmath>

namespace wrappers
{

bool hasObjectAsUserData(const osg::Object& owner) { return dynamic_cast<const osg::Object*>(owner.getUserData()); }

void transferUserData(Transfer& io, osg::Object& owner)
{
    io.open();
    if (const auto data = io.object(dynamic_cast<const osg::Object*>(owner.getUserData())))
        owner.setUserData(data.get());
    io.close();
}

osgDB::StringList transferLines(Transfer& io, const osgDB::StringList& lines)
{
    osgDB::StringList read;
    for (unsigned int i : io.block(lines.size()))
    {
        std::string line = io.text(io.at(lines, i));
        io.endLine();
        if (io.apply()) read.push_back(std::move(line));
    }
    return read;
}

void transferHexBytes(Transfer& io, unsigned char* bytes, std::size_t count)
{
    io.open();
    for (std::size_t i = 0; i < count && !io.failed(); ++i)
    {
        // OpenSceneGraph writes these without "0x", but reads them rightly only with it.
        if (!io.reading())
        {
            io.out() << std::hex << bytes[i] << std::dec << std::endl;
            continue;
        }
        const std::string word = io.value(std::string());
        const char* end = word.data() + word.size();
        const auto [stop, error] = std::from_chars(word.data() + (word.starts_with("0x") ? 2 : 0), end, bytes[i], 16);
        // At the end of the file, the closing bracket reports the true cause.
        if ((error != std::errc() || stop != end) && !io.in().peek(1).empty())
            io.in().throwException("expected a hexadecimal byte, but found '" + word + "'");
    }
    io.close();
}

void addChildRead(osg::Group& group, osg::Node* child)
{
    if (child)
        group.addChild(child);
    else if (group.asSwitch() || dynamic_cast<osg::LOD*>(&group) || dynamic_cast<osg::Sequence*>(&group))
        group.addChild(new osg::Node);
}

} // namespace wrappers
