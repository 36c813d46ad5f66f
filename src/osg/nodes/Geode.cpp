#include <osg/Geode>

#include "ChildBounds.h"

namespace osg
{

Geode::Geode() = default;
Geode::Geode(const Geode& other, const CopyOp& copyop) : Group(other, copyop) {}
Geode::~Geode() = default;

bool Geode::addDrawable(Drawable* drawable) { return addChild(drawable); }
bool Geode::removeDrawable(Drawable* drawable) { return removeDrawables(getChildIndex(drawable), 1); }
bool Geode::removeDrawables(unsigned int i, unsigned int count) { return removeChildren(i, count); }
bool Geode::setDrawable(unsigned int i, Drawable* drawable) { return setChild(i, drawable); }

bool Geode::replaceDrawable(Drawable* oldDrawable, Drawable* newDrawable)
{
    return replaceChild(oldDrawable, newDrawable);
}

void Geode::compileDrawables(RenderInfo& renderInfo)
{
    for (const ref_ptr<Node>& child : _children)
        if (const Drawable* drawable = child->asDrawable()) drawable->compileGLObjects(renderInfo);
}

BoundingSphere Geode::computeBound() const
{
    BoundingBox box;
    for (const ref_ptr<Node>& child : _children)
        if (!nodes::isAbsolute(*child)) nodes::includeTightly(box, *child);
    _bbox = box;
    return box;
}

} // namespace osg
