#include <osgUtil/IntersectionVisitor>

#include "Frames.h"

#include <osg/Billboard>
#include <osg/Camera>
#include <osg/PagedLOD>
#include <osg/Projection>
#include <osgUtil/LineSegmentIntersector>

#include <algorithm>

namespace osgUtil
{
namespace
{

/// The numbers of the ranges that start nearest to the eye, or that reach the largest size on screen.
std::vector<unsigned> finestLevelsOf(const osg::LOD& lod)
{
    const auto fineness = [&](unsigned i) {
        return lod.getRangeMode() == osg::LOD::DISTANCE_FROM_EYE_POINT ? -lod.getMinRange(i) : lod.getMaxRange(i);
    };
    std::vector<unsigned> levels;
    for (unsigned i = 0; i < lod.getNumRanges(); ++i)
    {
        if (!levels.empty() && fineness(i) > fineness(levels.front())) levels.clear();
        if (levels.empty() || fineness(i) == fineness(levels.front())) levels.push_back(i);
    }
    return levels;
}

std::vector<unsigned> levelsAtDistance(const osg::LOD& lod, float distance)
{
    std::vector<unsigned> levels;
    for (unsigned i = 0; i < lod.getNumRanges(); ++i)
        if (distance >= lod.getMinRange(i) && distance < lod.getMaxRange(i)) levels.push_back(i);
    return levels;
}

osg::ref_ptr<osg::Node> fetchLevel(osg::PagedLOD& lod, unsigned level, IntersectionVisitor::ReadCallback* reader)
{
    if (level < lod.getNumChildren()) return lod.getChild(level);
    if (!reader || level >= lod.getNumFileNames() || lod.getFileName(level).empty()) return nullptr;
    return reader->readNodeFile(lod.getDatabasePath() + lod.getFileName(level));
}

struct CameraSpace
{
    osg::Matrix projection, view, model;
};

CameraSpace spaceBelow(const osg::Camera& camera, const IntersectionVisitor& iv)
{
    const osg::Matrix &projection = camera.getProjectionMatrix(), &view = camera.getViewMatrix();
    const bool nested = iv.getProjectionMatrix() && iv.getViewMatrix();
    if (!nested || camera.getReferenceFrame() != osg::Transform::RELATIVE_RF) return {projection, view, {}};

    const CameraSpace outer{*iv.getProjectionMatrix(), *iv.getViewMatrix(), intersect::orIdentity(iv.getModelMatrix())};
    if (camera.getTransformOrder() == osg::Camera::POST_MULTIPLY)
        return {outer.projection * projection, outer.view * view, outer.model};
    return {projection * outer.projection, outer.view, view * outer.model};
}

} // namespace

IntersectionVisitor::IntersectionVisitor(Intersector* intersector, ReadCallback* readCallback)
    : osg::NodeVisitor(INTERSECTION_VISITOR, TRAVERSE_ACTIVE_CHILDREN), _readCallback(readCallback)
{
    setIntersector(intersector);
    if (const auto* segment = dynamic_cast<const LineSegmentIntersector*>(intersector))
    {
        _referenceEyePoint = segment->getStart();
        _referenceEyePointCoordinateFrame = segment->getCoordinateFrame();
    }
}

void IntersectionVisitor::setIntersector(Intersector* intersector)
{
    // Built first, since the old stack may hold the only reference to the same intersector.
    IntersectorStack stack(intersector ? 1 : 0, intersector);
    _intersectorStack.swap(stack);
}

void IntersectionVisitor::reset()
{
    setIntersector(getIntersector());
    if (Intersector* intersector = getIntersector()) intersector->reset();
}

// Stacks

void IntersectionVisitor::push(MatrixStack& stack, osg::RefMatrix* matrix)
{
    stack.emplace_back(matrix);
    _eyePointDirty = true;
}

void IntersectionVisitor::pop(MatrixStack& stack)
{
    if (!stack.empty()) stack.pop_back();
    _eyePointDirty = true;
}

void IntersectionVisitor::pushWindowMatrix(osg::Viewport* viewport)
{
    pushWindowMatrix(viewport ? new osg::RefMatrix(viewport->computeWindowMatrix()) : getWindowMatrix());
}

bool IntersectionVisitor::enter(const osg::Node& node)
{
    return getIntersector() && _intersectorStack.back()->enter(node);
}

void IntersectionVisitor::leave()
{
    if (getIntersector()) _intersectorStack.back()->leave();
}

void IntersectionVisitor::intersect(osg::Drawable* drawable)
{
    if (getIntersector() && drawable) _intersectorStack.back()->intersect(*this, drawable);
}

void IntersectionVisitor::push_clone()
{
    if (Intersector* first = getIntersector()) _intersectorStack.emplace_back(first->clone(*this));
}

void IntersectionVisitor::pop_clone()
{
    if (_intersectorStack.size() > 1) _intersectorStack.pop_back();
}

// The eye

void IntersectionVisitor::setReferenceEyePoint(const osg::Vec3& point)
{
    _referenceEyePoint = point;
    _eyePointDirty = true;
}

void IntersectionVisitor::setReferenceEyePointCoordinateFrame(Intersector::CoordinateFrame cf)
{
    _referenceEyePointCoordinateFrame = cf;
    _eyePointDirty = true;
}

osg::Vec3 IntersectionVisitor::getEyePoint() const
{
    if (_eyePointDirty)
        _eyePoint = osg::Vec3d(_referenceEyePoint) * intersect::frameToLocal(*this, _referenceEyePointCoordinateFrame);
    _eyePointDirty = false;
    return _eyePoint;
}

float IntersectionVisitor::getDistanceToEyePoint(const osg::Vec3& pos, bool) const
{
    return _lodSelectionMode == USE_HIGHEST_LEVEL_OF_DETAIL ? 0 : (getEyePoint() - pos).length();
}

float IntersectionVisitor::getDistanceToViewPoint(const osg::Vec3& pos, bool withLODScale) const
{
    return getDistanceToEyePoint(pos, withLODScale);
}

// Nodes

void IntersectionVisitor::traverseIfEntered(osg::Node& node)
{
    if (!enter(node)) return;
    traverse(node);
    leave();
}

void IntersectionVisitor::traverseInNewSpace(osg::Node& node)
{
    push_clone();
    traverse(node);
    pop_clone();
}

void IntersectionVisitor::apply(osg::Node& node) { traverseIfEntered(node); }
void IntersectionVisitor::apply(osg::Group& group) { traverseIfEntered(group); }
void IntersectionVisitor::apply(osg::LOD& lod) { traverseIfEntered(lod); }
void IntersectionVisitor::apply(osg::Drawable& drawable) { intersect(&drawable); }

void IntersectionVisitor::apply(osg::Geode& geode)
{
    if (!enter(geode)) return;
    // Applications expect the node path of a hit to end at the Geode, so its drawables are not visited as nodes.
    for (unsigned i = 0; i < geode.getNumChildren(); ++i)
    {
        osg::Node* child = geode.getChild(i);
        if (osg::Drawable* drawable = child->asDrawable())
            intersect(drawable);
        else
            child->accept(*this);
    }
    leave();
}

void IntersectionVisitor::apply(osg::Billboard& billboard)
{
    if (!enter(billboard)) return;
    const osg::Vec3 eye = getEyePoint();
    const osg::Matrix modelView = intersect::localToFrame(*this, Intersector::VIEW);
    const osg::Matrix viewToModel = osg::Matrix::inverse(intersect::orIdentity(getViewMatrix()));
    for (unsigned i = 0; i < billboard.getNumDrawables(); ++i)
    {
        osg::Matrix turned = modelView;
        billboard.computeMatrix(turned, eye, billboard.getPosition(i));
        pushModelMatrix(new osg::RefMatrix(turned * viewToModel));
        push_clone();
        intersect(billboard.getDrawable(i));
        pop_clone();
        popModelMatrix();
    }
    leave();
}

void IntersectionVisitor::apply(osg::PagedLOD& lod)
{
    if (!enter(lod)) return;
    const bool byEye = _lodSelectionMode == USE_EYE_POINT_FOR_LOD_LEVEL_SELECTION &&
                       lod.getRangeMode() == osg::LOD::DISTANCE_FROM_EYE_POINT;
    const std::vector<unsigned> levels =
        byEye ? levelsAtDistance(lod, getDistanceToEyePoint(lod.getCenter(), true)) : finestLevelsOf(lod);

    bool missing = false;
    for (const unsigned level : levels)
    {
        if (const osg::ref_ptr<osg::Node> node = fetchLevel(lod, level, getReadCallback()))
            node->accept(*this);
        else
            missing = true;
    }

    // The last level that is loaded stands in, as it does in the picture.
    const unsigned loaded = lod.getNumChildren();
    if (missing && loaded > 0 && !std::ranges::count(levels, loaded - 1)) lod.getChild(loaded - 1)->accept(*this);
    leave();
}

void IntersectionVisitor::apply(osg::Transform& transform)
{
    if (!enter(transform)) return;
    auto* model = new osg::RefMatrix(intersect::orIdentity(getModelMatrix()));
    transform.computeLocalToWorldMatrix(*model, this);

    const bool dropsView = transform.getReferenceFrame() != osg::Transform::RELATIVE_RF;
    if (dropsView) pushViewMatrix(new osg::RefMatrix);
    pushModelMatrix(model);
    traverseInNewSpace(transform);
    popModelMatrix();
    if (dropsView) popViewMatrix();
    leave();
}

void IntersectionVisitor::apply(osg::Projection& projection)
{
    if (!enter(projection)) return;
    pushProjectionMatrix(new osg::RefMatrix(projection.getMatrix()));
    traverseInNewSpace(projection);
    popProjectionMatrix();
    leave();
}

void IntersectionVisitor::apply(osg::Camera& camera)
{
    // A camera's bound is not in the intersector's space, so there is nothing to test on the way in.
    const CameraSpace space = spaceBelow(camera, *this);
    pushWindowMatrix(camera.getViewport());
    pushProjectionMatrix(new osg::RefMatrix(space.projection));
    pushViewMatrix(new osg::RefMatrix(space.view));
    pushModelMatrix(new osg::RefMatrix(space.model));
    traverseInNewSpace(camera);
    for (MatrixStack* stack : {&_modelStack, &_viewStack, &_projectionStack, &_windowStack}) pop(*stack);
}

} // namespace osgUtil
