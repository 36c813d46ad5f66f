// What every object has: a name, a data variance and user data.
#include "Parts.h"

#include <osg/UserDataContainer>

namespace ive
{

namespace
{

struct UserDataKind
{
    u32 tag;
    Family family;
};

// A Drawable is a Node too, so it comes first.
constexpr UserDataKind userDataKinds[] = {
    {0x1000, Family::Drawable}, {0x2, Family::Node}, {0x5, Family::StateSet}, {0x100, Family::Attribute}};

void readUserData(Transfer& io, osg::Object& self)
{
    if (!io.flag()) return;
    const u32 tag = io.value<u32>();
    if (tag == shapeAttributesTag) self.setUserData(shapeAttributes(io, nullptr).get());
    for (const UserDataKind& kind : userDataKinds)
        if (kind.tag == tag) self.setUserData(io.shared(kind.family, nullptr));
}

void writeUserData(Transfer& io, const osg::Object& self)
{
    const auto* data = dynamic_cast<const osg::Object*>(self.getUserData());
    if (isShapeAttributeList(data))
    {
        io.flag(true);
        io.tag(shapeAttributesTag);
        shapeAttributes(io, data);
        return;
    }
    for (const UserDataKind& kind : userDataKinds)
    {
        if (!data || !io.recordFor(kind.family, *data)) continue;
        if (io.isBeingWritten(kind.family, *data)) break;
        io.flag(true);
        io.tag(kind.tag);
        io.shared(kind.family, data);
        return;
    }
    LOST(self.getUserData(), "user data other than a node, StateSet or attribute that does not contain its owner");
    io.flag(false);
}

void name(Transfer& io, osg::Object& self)
{
    if (const std::string read = io.text(self.getName()); !read.empty()) self.setName(read);
}

} // namespace

void objectPart(Transfer& io, osg::Object& self)
{
    // The file has the first two values the other way round.
    const auto converted = [](u8 variance) { return static_cast<u8>(variance < 2 ? 1 - variance : variance); };
    io.tag(0x1);
    if (io.since(12)) name(io, self);
    if (u8 variance = converted(self.getDataVariance()); io.choice<u8>(variance, osg::Object::UNSPECIFIED))
        self.setDataVariance(static_cast<osg::Object::DataVariance>(converted(variance)));
    if (io.since(31)) io.reading() ? readUserData(io, self) : writeUserData(io, self);

    const osg::UserDataContainer* container = self.getUserDataContainer();
    LOST(container && container->getNumUserObjects() > 0, "user values and user objects");
    LOST(container && !self.asNode() && container->getNumDescriptions() > 0, "descriptions of anything but a node");
}

void oldName(Transfer& io, osg::Object& self)
{
    if (!io.since(12)) name(io, self);
}

} // namespace ive
