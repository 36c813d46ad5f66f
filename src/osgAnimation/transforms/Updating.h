#pragma once

#include <osg/NodeVisitor>

namespace osgAnimation
{
inline bool isUpdating(const osg::NodeVisitor* visitor)
{
    return visitor && visitor->getVisitorType() == osg::NodeVisitor::UPDATE_VISITOR;
}

/// A dynamic_cast that is quick for the class itself.
template<class Wanted, class Base> Wanted* castQuickly(Base* object)
{
    if (!object) return nullptr;
    if (&typeid(*object) == &typeid(Wanted)) return static_cast<Wanted*>(object);
    return dynamic_cast<Wanted*>(object);
}
} // namespace osgAnimation
