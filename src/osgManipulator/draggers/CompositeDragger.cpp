#include <osgManipulator/Dragger>

#include <algorithm>

namespace osgManipulator
{
namespace
{
/// A part that the application still holds must not go on moving a dragger that it has left.
void release(Dragger& part, const Dragger& from)
{
    if (part.getParentDragger() == &from) part.setParentDragger(&part);
}
} // namespace

CompositeDragger::CompositeDragger() = default;

// Shared parts go on serving the original. Those that were copied as children serve the copy.
CompositeDragger::CompositeDragger(const CompositeDragger& other, const osg::CopyOp& copyop) : Dragger(other, copyop)
{
    for (const osg::ref_ptr<Dragger>& part : other._draggerList)
    {
        const unsigned int index = other.getChildIndex(part.get());
        auto* own = index < getNumChildren() ? dynamic_cast<Dragger*>(getChild(index)) : nullptr;
        _draggerList.emplace_back(own ? own : part.get());
        if (own && own != part) own->setParentDragger(this);
    }
}

CompositeDragger::~CompositeDragger()
{
    for (const osg::ref_ptr<Dragger>& part : _draggerList) release(*part, *this);
}

void CompositeDragger::setParentDragger(Dragger* parent)
{
    Dragger::setParentDragger(parent);
    for (const osg::ref_ptr<Dragger>& part : _draggerList) part->setParentDragger(parent);
}

void CompositeDragger::setIntersectionMask(osg::Node::NodeMask mask)
{
    Dragger::setIntersectionMask(mask);
    for (const osg::ref_ptr<Dragger>& part : _draggerList) part->setIntersectionMask(mask);
}

bool CompositeDragger::handle(const PointerInfo& pointer, const osgGA::GUIEventAdapter& ea, osgGA::GUIActionAdapter& aa)
{
    const auto takesIt = [&](const osg::ref_ptr<Dragger>& part) { return part->handle(pointer, ea, aa); };
    return pointer.contains(this) && std::ranges::any_of(_draggerList, takesIt);
}

bool CompositeDragger::addDragger(Dragger* dragger)
{
    const bool isNew = dragger && !containsDragger(dragger);
    if (isNew) _draggerList.emplace_back(dragger);
    return isNew;
}

bool CompositeDragger::removeDragger(Dragger* dragger)
{
    if (!containsDragger(dragger)) return false;
    if (_parentDragger) release(*dragger, *_parentDragger);
    _draggerList.erase(findDragger(dragger));
    return true;
}

bool CompositeDragger::containsDragger(const Dragger* dragger) const
{
    return std::ranges::count(_draggerList, dragger, &osg::ref_ptr<Dragger>::get) > 0;
}

CompositeDragger::DraggerList::iterator CompositeDragger::findDragger(const Dragger* dragger)
{
    return std::ranges::find(_draggerList, dragger, &osg::ref_ptr<Dragger>::get);
}
} // namespace osgManipulator
