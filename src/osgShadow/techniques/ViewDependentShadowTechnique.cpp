#include <osgShadow/ViewDependentShadowTechnique>

#include "osgShadow/core/Casters.h"

#include <typeinfo>

namespace osgShadow
{
namespace
{
/// One visitor culls a reflection's camera as well as the view's, and each needs a map of its own.
osg::ref_ptr<osg::Identifier> keyOfView(osgUtil::CullVisitor* visitor)
{
    return osg::Identifier::get(visitor, visitor ? visitor->getCurrentCamera() : nullptr);
}
} // namespace

ViewDependentShadowTechnique::ViewDependentShadowTechnique() = default;

ViewDependentShadowTechnique::ViewDependentShadowTechnique(const ViewDependentShadowTechnique& other,
                                                           const osg::CopyOp& copyop)
    : ShadowTechnique(other, copyop)
{}

ViewDependentShadowTechnique::~ViewDependentShadowTechnique() = default;

void ViewDependentShadowTechnique::init() { ShadowTechnique::init(); }

void ViewDependentShadowTechnique::update(osg::NodeVisitor& visitor) { ShadowTechnique::update(visitor); }

void ViewDependentShadowTechnique::cleanSceneGraph() { ShadowTechnique::cleanSceneGraph(); }

void ViewDependentShadowTechnique::traverse(osg::NodeVisitor& visitor) { ShadowTechnique::traverse(visitor); }

void ViewDependentShadowTechnique::dirty()
{
    ShadowTechnique::dirty();
    for (const osg::ref_ptr<ViewData>& view : listViews()) view->dirty(true);
}

void ViewDependentShadowTechnique::cull(osgUtil::CullVisitor& visitor)
{
    const auto isReady = [&](ViewData& view) {
        const std::lock_guard lock(view._mutex);
        return !view._dirty && view._cv.get() == &visitor && view._st.get() == this;
    };
    osg::ref_ptr<ViewData> view = getViewDependentData(&visitor);
    if (!view || !isReady(*view))
    {
        view = initViewDependentData(&visitor, view.get());
        setViewDependentData(&visitor, view.get());
    }
    if (view && _shadowedScene)
        view->cull();
    else
        ShadowTechnique::cull(visitor);
}

ViewDependentShadowTechnique::ViewData*
ViewDependentShadowTechnique::getViewDependentData(osgUtil::CullVisitor* visitor)
{
    const osg::ref_ptr<osg::Identifier> key = keyOfView(visitor);
    const std::lock_guard lock(_viewDataMapMutex);
    const auto found = _viewDataMap.find(key);
    return found == _viewDataMap.end() ? nullptr : found->second.get();
}

void ViewDependentShadowTechnique::setViewDependentData(osgUtil::CullVisitor* visitor, ViewData* data)
{
    const osg::ref_ptr<osg::Identifier> key = keyOfView(visitor);
    const std::lock_guard lock(_viewDataMapMutex);
    // The table of identifiers lets go of a key when its visitor or its camera dies.
    std::erase_if(_viewDataMap, [](const auto& entry) { return entry.first->referenceCount() == 1; });
    _viewDataMap[key] = data;
}

ViewDependentShadowTechnique::ViewData*
ViewDependentShadowTechnique::initViewDependentData(osgUtil::CullVisitor* visitor, ViewData* existing)
{
    ViewData* view = findOrMakeViewData<ViewData>(existing);
    view->init(this, visitor);
    return view;
}

std::vector<osg::ref_ptr<ViewDependentShadowTechnique::ViewData>> ViewDependentShadowTechnique::listViews() const
{
    const std::lock_guard lock(_viewDataMapMutex);
    std::vector<osg::ref_ptr<ViewData>> views;
    for (const auto& [key, view] : _viewDataMap)
        if (view) views.push_back(view);
    return views;
}

void ViewDependentShadowTechnique::resizeGLObjectBuffers(unsigned int maxSize)
{
    for (const osg::ref_ptr<ViewData>& view : listViews()) view->resizeGLObjectBuffers(maxSize);
}

void ViewDependentShadowTechnique::releaseGLObjects(osg::State* state) const
{
    for (const osg::ref_ptr<ViewData>& view : listViews()) view->releaseGLObjects(state);
}

void ViewDependentShadowTechnique::ViewData::init(ViewDependentShadowTechnique* technique,
                                                  osgUtil::CullVisitor* visitor)
{
    _cv = visitor;
    _st = technique;
    dirty(false);
}

void ViewDependentShadowTechnique::ViewData::cull()
{
    // A derived class draws the scene itself, and may call this as well.
    if (typeid(*this) == typeid(ViewData)) core::cullChildren(*_cv, *_st, nullptr);
}

void ViewDependentShadowTechnique::ViewData::dirty(bool flag)
{
    const std::lock_guard lock(_mutex);
    _dirty = flag;
}
} // namespace osgShadow
