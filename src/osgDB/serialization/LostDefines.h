#pragma once

#include <osg/Node>

namespace osgDB::serialization
{
/// A define that would be lost in a format that holds none, or null. Those that a node sets for itself do not count.
inline const std::string* findLostDefine(const osg::StateSet& stateSet)
{
    for (const auto& [name, value] : stateSet.getDefineList())
        if (name != "TEXTURE_WEIGHTS" || stateSet.getNumParents() != 1 ||
            stateSet.getParent(0)->getCompoundClassName() != "osgFX::MultiTextureControl")
            return &name;
    return nullptr;
}
} // namespace osgDB::serialization
