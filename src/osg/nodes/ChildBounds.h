#pragma once

#include <osg/Drawable>
#include <osg/Transform>

namespace osg::nodes
{

inline bool isAbsolute(const Node& node)
{
    const Transform* transform = node.asTransform();
    return transform && transform->getReferenceFrame() != Transform::RELATIVE_RF;
}

/// Adds a drawable's box, or another node's sphere.
inline void includeTightly(BoundingBox& box, const Node& node)
{
    if (const Drawable* drawable = node.asDrawable())
        box.expandBy(drawable->getBoundingBox());
    else
        box.expandBy(node.getBound());
}

/// The smallest sphere about the box's centre that holds the spheres of the children whose index is chosen.
template<class Chosen> BoundingSphere sphereAbout(const BoundingBox& box, const NodeList& children, Chosen chosen)
{
    if (!box.valid()) return {};

    BoundingSphere sphere(box.center(), 0);
    for (std::size_t i = 0; i < children.size(); ++i)
        if (chosen(i)) sphere.expandRadiusBy(children[i]->getBound());
    return sphere;
}

/// The bound of an LOD or a ProxyNode, whose user may give a centre and a radius.
template<class Owner> BoundingSphere boundWithUserSphere(const Owner& owner, const BoundingSphere& userSphere)
{
    if (!userSphere.valid() || owner.getCenterMode() == Owner::USE_BOUNDING_SPHERE_CENTER)
        return owner.Group::computeBound();

    BoundingSphere sphere = userSphere;
    if (owner.getCenterMode() != Owner::USER_DEFINED_CENTER) sphere.expandBy(owner.Group::computeBound());
    return sphere;
}

/// Their centre mode once the user has given a centre.
template<class Owner> typename Owner::CenterMode modeWithUserCenter(const Owner& owner)
{
    const typename Owner::CenterMode mode = owner.getCenterMode();
    return mode == Owner::USE_BOUNDING_SPHERE_CENTER ? Owner::USER_DEFINED_CENTER : mode;
}

} // namespace osg::nodes
