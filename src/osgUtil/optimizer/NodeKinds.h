#pragma once

// The questions that passes ask about a node before they touch it.

#include "osg/nodes/ChildPrefetch.h"
#include "osg/state/LibraryClasses.h"

#include <osg/Billboard>
#include <osg/LOD>
#include <osg/MatrixTransform>
#include <osg/PositionAttitudeTransform>
#include <osg/ProxyNode>
#include <osg/Sequence>
#include <osg/StateSetSwitchNode>
#include <osg/Switch>
#include <osg/Texture>
#include <osg/UserDataContainer>

namespace osgUtil::passes
{

/// A derived class may have data or habits that a pass knows nothing of.
template<class... Classes> bool isExactly(const osg::Object& object)
{
    const std::type_info& type = typeid(object);
#if defined(__ELF__)
    // The loader keeps one type_info for each of the library's classes, and operator== would compare their names.
    return ((&type == &typeid(Classes)) || ...);
#else
    return ((type == typeid(Classes)) || ...);
#endif
}

template<class Class> Class* asExactly(osg::Object* object)
{
    return object && isExactly<Class>(*object) ? static_cast<Class*>(object) : nullptr;
}

using osg::nodes::childrenOf;

inline bool isDynamic(const osg::Object& object) { return object.getDataVariance() == osg::Object::DYNAMIC; }
inline bool isStatic(const osg::Object& object) { return object.getDataVariance() == osg::Object::STATIC; }
inline bool isShared(const osg::Node& node) { return node.getNumParents() > 1; }

/// User values and descriptions count. An empty container does not: merely asking for descriptions makes one.
inline bool hasUserData(const osg::Object& object)
{
    const osg::UserDataContainer* data = object.getUserDataContainer();
    return data && (data->getUserData() || data->getNumUserObjects() > 0 || data->getNumDescriptions() > 0 ||
                    !isExactly<osg::DefaultUserDataContainer>(*data));
}

inline bool hasCallbacks(const osg::Node& node)
{
    return node.getUpdateCallback() || node.getEventCallback() || node.getCullCallback();
}

inline bool affectsTraversal(const osg::Node& node)
{
    return node.getStateSet() || node.getNodeMask() != ~0u || hasCallbacks(node);
}

/// Whether the bound is more than what the children or vertices give.
inline bool hasOwnBound(const osg::Node& node)
{
    if (node.getInitialBound().valid() || node.getComputeBoundingSphereCallback()) return true;
    const osg::Drawable* drawable = node.asDrawable();
    return drawable && (drawable->getInitialBound().valid() || drawable->getComputeBoundingBoxCallback());
}

/// Whether nothing but its name is lost when the node's children take its place.
inline bool isBare(const osg::Node& node)
{
    return !affectsTraversal(node) && !hasUserData(node) && !hasOwnBound(node) && node.getCullingActive();
}

/// Whether the node's matrix is fixed, and counts from its parent's.
inline bool isStaticTransform(const osg::Node& node)
{
    return isStatic(node) && isExactly<osg::MatrixTransform, osg::PositionAttitudeTransform>(node) &&
           node.asTransform()->getReferenceFrame() == osg::Transform::RELATIVE_RF;
}

inline osg::Matrix matrixOf(const osg::Transform& transform)
{
    osg::Matrix matrix;
    transform.computeLocalToWorldMatrix(matrix, nullptr);
    return matrix;
}

inline bool isTranslation(const osg::Matrix& matrix) { return matrix == osg::Matrix::translate(matrix.getTrans()); }

/// Whether a child's place in the list has a meaning, so that children can only be replaced one for one.
inline bool addressesByPosition(const osg::Group& group)
{
    if (isExactly<osg::Geode, osg::Group>(group)) return false;
    return !osg::isOfLibraryClass(group) || dynamic_cast<const osg::LOD*>(&group) ||
           isExactly<osg::Switch, osg::Sequence, osg::ProxyNode, osg::Billboard>(group);
}

/// Calls the function with the node's StateSet and those in its slots, each with a function that replaces it there.
template<class Function> void forEachHeldStateSet(osg::Node& node, Function function)
{
    if (osg::StateSet* own = node.getStateSet()) function(*own, [&](osg::StateSet* other) { node.setStateSet(other); });
    if (node.asDrawable() || isExactly<osg::Geode, osg::Group, osg::MatrixTransform>(node)) return;

    auto* table = dynamic_cast<osg::StateSetSwitchNode*>(&node);
    for (unsigned slot = 0; table && slot < table->getNumSlots(); ++slot)
        if (osg::StateSet* held = table->getSlotStateSet(slot))
            function(*held, [&](osg::StateSet* other) { table->setSlotStateSet(slot, other); });
}

template<class Function> void forEachStateSet(osg::Node& node, Function function)
{
    forEachHeldStateSet(node, [&](osg::StateSet& stateSet, auto) { function(stateSet); });
}

template<class Function> void forEachTexture(osg::StateSet& stateSet, Function function)
{
    for (unsigned unit = 0; unit < stateSet.getNumTextureAttributeLists(); ++unit)
        if (osg::StateAttribute* attribute = stateSet.getTextureAttribute(unit, osg::StateAttribute::TEXTURE))
            if (osg::Texture* texture = attribute->asTexture()) function(*texture);
}

} // namespace osgUtil::passes
