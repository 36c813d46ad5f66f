#include <osg/CopyOp>

#include <osg/Array>
#include <osg/Callback>
#include <osg/Drawable>
#include <osg/Image>
#include <osg/Node>
#include <osg/PrimitiveSet>
#include <osg/Shape>
#include <osg/StateSet>
#include <osg/Texture>
#include <osg/Uniform>

namespace osg
{

namespace
{

template<class T> T* cloneOrShare(const T* part, const CopyOp& copyop, CopyOp::Options kind)
{
    return part && (copyop.getCopyFlags() & kind) ? osg::clone(part, copyop) : const_cast<T*>(part);
}

/// A callback's copy constructor shares the rest of its chain, so a deep copy goes on down it here.
template<class T> T* cloneOrShareChain(const T* first, const CopyOp& copyop)
{
    T* result = cloneOrShare(first, copyop, CopyOp::DEEP_COPY_CALLBACKS);
    if (result && result != first) result->setNestedCallback(copyop(first->getNestedCallback()));
    return result;
}

} // namespace

Referenced* CopyOp::operator()(const Referenced* part) const { return const_cast<Referenced*>(part); }
Object* CopyOp::operator()(const Object* part) const { return cloneOrShare(part, *this, DEEP_COPY_OBJECTS); }
Drawable* CopyOp::operator()(const Drawable* part) const { return cloneOrShare(part, *this, DEEP_COPY_DRAWABLES); }
StateSet* CopyOp::operator()(const StateSet* part) const { return cloneOrShare(part, *this, DEEP_COPY_STATESETS); }
Texture* CopyOp::operator()(const Texture* part) const { return cloneOrShare(part, *this, DEEP_COPY_TEXTURES); }
Image* CopyOp::operator()(const Image* part) const { return cloneOrShare(part, *this, DEEP_COPY_IMAGES); }
Array* CopyOp::operator()(const Array* part) const { return cloneOrShare(part, *this, DEEP_COPY_ARRAYS); }
Shape* CopyOp::operator()(const Shape* part) const { return cloneOrShare(part, *this, DEEP_COPY_SHAPES); }
Uniform* CopyOp::operator()(const Uniform* part) const { return cloneOrShare(part, *this, DEEP_COPY_UNIFORMS); }
Callback* CopyOp::operator()(const Callback* part) const { return cloneOrShareChain(part, *this); }
UniformCallback* CopyOp::operator()(const UniformCallback* part) const { return cloneOrShareChain(part, *this); }

StateAttributeCallback* CopyOp::operator()(const StateAttributeCallback* part) const
{
    return cloneOrShareChain(part, *this);
}

PrimitiveSet* CopyOp::operator()(const PrimitiveSet* part) const
{
    return cloneOrShare(part, *this, DEEP_COPY_PRIMITIVES);
}

Node* CopyOp::operator()(const Node* part) const
{
    if (const Drawable* drawable = part ? part->asDrawable() : nullptr) return (*this)(drawable);
    return cloneOrShare(part, *this, DEEP_COPY_NODES);
}

StateAttribute* CopyOp::operator()(const StateAttribute* part) const
{
    // A texture is cloned only if both flags are set.
    const bool isTexture = part && part->asTexture();
    if (isTexture && (_flags & DEEP_COPY_STATEATTRIBUTES)) return (*this)(part->asTexture());
    return cloneOrShare(part, *this, DEEP_COPY_STATEATTRIBUTES);
}

} // namespace osg
