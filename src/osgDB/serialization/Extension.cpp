// Reads and writes the extensions at the end of a record, or leaves them out for the option Compatible.
#include "Extension.h"

#include "FileFormat.h"
#include "InputRecords.h"
#include "OutputRecords.h"
#include "osg/state/LibraryClasses.h"

#include <osg/Transform>

#include <algorithm>

namespace osgDB
{

using serialization::Extension;
using serialization::extensionMark;

Extension::~Extension() = default;

namespace
{

bool takeExtensionMark(InputStream& is)
{
    if (!is.isBinary()) return is.matchString(std::string(extensionMark));
    // Other bytes here are properties of a later file version.
    if (!is.peek(sizeof(std::uint32_t) + extensionMark.size()).ends_with(extensionMark)) return false;
    std::string mark;
    is >> mark;
    return true;
}

/// For a class that has no wrapper. Empty if no standard class would keep anything that matters.
std::string nearestStandardClass(const osg::Object& object)
{
    const osg::Node* node = object.asNode();
    if (!node) return {};
    if (const osg::Transform* transform = node->asTransform())
    {
        if (transform->asMatrixTransform()) return "osg::MatrixTransform";
        if (transform->asPositionAttitudeTransform()) return "osg::PositionAttitudeTransform";
    }
    if (node->asGeometry()) return "osg::Geometry";
    if (node->asSwitch()) return "osg::Switch";
    if (node->asGeode()) return "osg::Geode";
    return node->asGroup() ? "osg::Group" : "osg::Node";
}

/// Whether the object is of an application's class that goes by the name of the prototype's.
bool isDisguised(const osg::Object& object, const osg::Object* prototype)
{
    return prototype && typeid(object) != typeid(*prototype) && !osg::isOfLibraryClass(object);
}

std::string nameInWarning(const osg::Object& object)
{
    const std::string& name = object.getName();
    return object.getCompoundClassName() + (name.empty() ? "" : ' ' + serialization::excerpt(name));
}

} // namespace

void InputStream::Records::readExtensions(const serialization::ClassPlan& plan, osg::Object& object)
{
    InputIterator& in = *_is._in;
    if (_is.isBinary() && !in.getSupportBinaryBrackets()) return;
    _open.push_back({&object, &plan, nullptr});
    while (!_is.getException() && !in.isAtEndOfRecord() && takeExtensionMark(_is))
    {
        std::string name;
        unsigned int version = 0;
        _is >> name >> version;
        in.beginRecord();
        const auto known = std::ranges::find(plan.extensions, name, &Extension::name);
        if (known == plan.extensions.end() || name.empty())
        {
            _is.warn(plan.name + " has the unknown extension " + serialization::excerpt(name) +
                     ", which is passed over");
        }
        else
        {
            _open.back().property = *known;
            (*known)->readVersion(_is, object, std::min(version, (*known)->version));
            if (!in.isAtEndOfRecord())
                _is.warn("the extension " + name + " has version " + std::to_string(version) +
                         " and fields that this release does not know; they are passed over");
        }
        in.advanceToCurrentEndBracket();
    }
    _open.pop_back();
    if (!_is.isBinary() && !in.isAtEndOfRecord())
        _is.warn(plan.name + " has the unknown or misplaced property " + serialization::excerpt(in.peek(100)) +
                 "; the rest of its record is passed over");
}

const char* OutputStream::Records::whyNoExtensions(const OutputStream& os) const
{
    if (compatible) return "for the option Compatible";
    return os.isBinary() && !os._useRobustBinaryFormat ? "since the file has no block sizes" : nullptr;
}

std::string OutputStream::Records::storedClassOf(const osg::Object& object, OutputStream& os)
{
    std::string name = object.getCompoundClassName();
    const char* reason = whyNoExtensions(os);
    if (!reason) return name;

    const serialization::ClassPlan& plan = classNamed(name, os).plan;
    const Extension* own = plan.ownExtension();
    if (plan.wrapper && !own) return name;
    name = own ? own->standIn.value_or("") : nearestStandardClass(object);
    const std::string loss = own ? own->contents : "the data of its own class, which has no wrapper";
    os.warn(nameInWarning(object) + (name.empty() ? " is left out" : " is written as " + name + ", without " + loss) +
            ", " + reason);
    return name;
}

void OutputStream::Records::writeExtensions(Class& known, const osg::Object& object, OutputStream& os)
{
    open.push_back(&known);
    if (isDisguised(object, os.getPrototype()) && object.getCompoundClassName() == known.plan.name)
        os.warn("a subclass of " + known.plan.name +
                " is written without what it adds, since it has no class name of its own");
    for (Extension* extension : known.plan.extensions)
    {
        if (os.getException() || !extension->isUsedBy(object)) continue;
        if (const char* reason = extension->name.empty() ? "since the format has no place for it" : whyNoExtensions(os))
        {
            os.warn(nameInWarning(object) + " is written without " + extension->contents + ", " + reason);
            continue;
        }
        os << std::string(extensionMark) << extension->name << extension->version << os.BEGIN_BRACKET << std::endl;
        extension->write(os, object);
        os << os.END_BRACKET << std::endl;
    }
    open.pop_back();
}

} // namespace osgDB
