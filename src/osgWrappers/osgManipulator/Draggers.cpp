// The classes of osgManipulator, which are registered when the plugin is loaded. A dragger's children are not stored:
// reading builds the default geometry.
#include "osgWrappers/table/Table.h"

#include <osgManipulator/AntiSquish>
#include <osgManipulator/ScaleAxisDragger>
#include <osgManipulator/TabBoxTrackballDragger>
#include <osgManipulator/TabPlaneTrackballDragger>
#include <osgManipulator/TranslateAxisDragger>

/// The symbol that USE_SERIALIZER_WRAPPER_LIBRARY(osgManipulator) refers to.
extern "C" void wrapper_serializer_library_osgManipulator() {}

#define DRAGGER_BASES "Node Transform MatrixTransform osgManipulator::Dragger"
#define DRAGGER(NAME) OSG_TABLE(osgManipulator::NAME, "osgManipulator::" #NAME, DRAGGER_BASES, create<C>)
#define PLAIN_DRAGGER(NAME) library.add("osgManipulator::" #NAME, DRAGGER_BASES, create<osgManipulator::NAME>)
#define COLORS                                                                                                         \
    VALUE(osg::Vec4f, Color);                                                                                          \
    VALUE(osg::Vec4f, PickColor)
#define HANDLE(NAME)                                                                                                   \
    table.custom(                                                                                                      \
        #NAME, [](const C& dragger) { return dragger.get##NAME() != nullptr; },                                        \
        [](Transfer& io, C& dragger) {                                                                                 \
            if (const auto read = transferHandle(io, dragger, dragger.get##NAME())) dragger.set##NAME(*read);          \
        })

namespace wrappers
{
namespace
{
using namespace osgManipulator;

/// Null unless the callback moves a transform that still exists.
DraggerTransformCallback* moverOf(const osg::ref_ptr<DraggerCallback>& callback)
{
    auto* mover = dynamic_cast<DraggerTransformCallback*>(callback.get());
    return mover && mover->getTransform() ? mover : nullptr;
}

void transferCallbacks(Transfer& io, Dragger& dragger)
{
    const std::string moverKind = "DraggerTransformCallback";
    for (const unsigned int i : io.block(dragger.getDraggerCallbacks().size()))
    {
        const DraggerTransformCallback* mover = moverOf(io.at(dragger.getDraggerCallbacks(), i));
        const auto kind = io.value<std::string>(mover ? moverKind : "DraggerCallback");
        io.open();
        const auto read = kind == moverKind ? io.object(mover ? mover->getTransform() : nullptr) : nullptr;
        io.close();
        if (auto* transform = dynamic_cast<osg::MatrixTransform*>(read.get())) dragger.addTransformUpdating(transform);
    }
}

bool hasMasks(const Dragger& dragger)
{
    const auto isChoosy = [](const osg::ref_ptr<DraggerCallback>& callback) {
        return moverOf(callback) && moverOf(callback)->getHandleCommandMask() != DraggerTransformCallback::HANDLE_ALL;
    };
    return dragger.getActivationMouseButtonMask() != 0 || dragger.getIntersectionMask() != ~0u ||
           std::ranges::any_of(dragger.getDraggerCallbacks(), isChoosy);
}

void transferMasks(Transfer& io, Dragger& dragger)
{
    const unsigned int buttons = io.keyword("MouseButtons").last(dragger.getActivationMouseButtonMask());
    const unsigned int picking = io.keyword("Intersection").last(dragger.getIntersectionMask());
    std::vector<DraggerTransformCallback*> movers;
    for (const osg::ref_ptr<DraggerCallback>& callback : dragger.getDraggerCallbacks())
        if (moverOf(callback)) movers.push_back(moverOf(callback));
    for (const unsigned int i : io.keyword("Commands").block(movers.size()))
    {
        const unsigned int kinds = io.last(i < movers.size() ? movers[i]->getHandleCommandMask() : 0);
        if (io.apply() && i < movers.size()) movers[i]->setHandleCommandMask(kinds);
    }
    if (!io.apply()) return;
    dragger.setActivationMouseButtonMask(buttons);
    dragger.setIntersectionMask(picking);
}

void transferParts(Transfer& io, CompositeDragger& whole)
{
    for (const unsigned int i : io.block(whole.getNumDraggers()))
    {
        const osg::ref_ptr<osg::Object> read = io.part(io.reading() ? nullptr : whole.getDragger(i));
        auto* part = dynamic_cast<Dragger*>(read.get());
        if (!whole.addDragger(part)) continue;
        whole.addChild(part);
        part->setParentDragger(whole.getParentDragger());
    }
}

/// An application's composite that does not name its own class comes back as this.
struct PlainComposite : CompositeDragger
{};

void describeBases(Library& library)
{
    OSG_TABLE(Dragger, "osgManipulator::Dragger", "Node Transform MatrixTransform", nullptr)
    {
        VALUE(bool, HandleEvents);
        VALUE(bool, DraggerActive);
        VALUE(unsigned int, ActivationModKeyMask);
        VALUE(int, ActivationKeyEvent);
        table.custom(
            "TransformUpdating", [](const C& dragger) { return !dragger.getDraggerCallbacks().empty(); },
            [](Transfer& io, C& dragger) { transferCallbacks(io, dragger); });
        table.custom("DefaultGeometry", [](Transfer& io, C& dragger) {
            io.last(true);
            if (io.apply()) dragger.setupDefaultGeometry();
        });
        table.cannotHold("its constraints", [](const C& dragger) { return !dragger.getConstraints().empty(); });
        table.template extension<transferMasks>("DraggerMasks", 1, "its masks of buttons, picking and commands",
                                                [](const C& dragger) { return hasMasks(dragger); });
    }
    OSG_TABLE(CompositeDragger, "osgManipulator::CompositeDragger", DRAGGER_BASES, create<PlainComposite>)
    {
        table.custom(
            "Draggers", [](const C& whole) { return whole.getNumDraggers() > 0; },
            [](Transfer& io, C& whole) { transferParts(io, whole); });
    }
}

void rebuildGeometry(Dragger& dragger)
{
    dragger.removeChildren(0, dragger.getNumChildren());
    dragger.setupDefaultGeometry();
}

void transferLine(Transfer& io, Translate1DDragger& dragger)
{
    const osg::Vec3d start = io.keyword("Start").last(dragger.getProjector()->getLineStart());
    const osg::Vec3d end = io.keyword("End").last(dragger.getProjector()->getLineEnd());
    if (!io.apply()) return;
    dragger.getProjector()->setLine(start, end);
    rebuildGeometry(dragger);
}

void transferPlane(Transfer& io, Translate2DDragger& dragger)
{
    const osg::Plane plane = io.keyword("Plane").last(dragger.getProjector()->getPlane());
    if (!io.apply()) return;
    dragger.getProjector()->setPlane(plane);
    rebuildGeometry(dragger);
}

/// The handle that is read takes the place of the default one, so that a pick can find it.
osg::ref_ptr<osg::Node> transferHandle(Transfer& io, Dragger& dragger, osg::Node* handle)
{
    const osg::ref_ptr<osg::Object> read = io.part(handle);
    osg::ref_ptr<osg::Node> node = read ? read->asNode() : nullptr;
    if (node && !dragger.replaceChild(handle, node.get())) dragger.addChild(node);
    return node;
}

template<class Scaler> void transferPivot(Transfer& io, Scaler& dragger)
{
    const bool isOpposite =
        io.keyword("OppositeHandle").last(dragger.getScaleMode() != Scaler::SCALE_WITH_ORIGIN_AS_PIVOT);
    if (io.apply() && isOpposite) dragger.setScaleMode(Scaler::SCALE_WITH_OPPOSITE_HANDLE_AS_PIVOT);
}

template<class Scaler> void addPivot(TableOf<Scaler>& table, const char* name)
{
    table.template extension<transferPivot<Scaler>>(name, 1, "its scale mode", [](const Scaler& dragger) {
        return dragger.getScaleMode() != Scaler::SCALE_WITH_ORIGIN_AS_PIVOT;
    });
}

void describeSimpleDraggers(Library& library)
{
    DRAGGER(RotateCylinderDragger) { COLORS; }
    DRAGGER(RotateSphereDragger) { COLORS; }
    DRAGGER(Translate1DDragger)
    {
        COLORS;
        table.template extension<transferLine>("DraggerLine", 1, "its line", [](const C& dragger) {
            const LineProjector& line = *dragger.getProjector();
            return line.getLineStart() != osg::Vec3d() || line.getLineEnd() != osg::Vec3d(1, 0, 0);
        });
    }
    DRAGGER(Translate2DDragger)
    {
        COLORS;
        table.template extension<transferPlane>("DraggerPlane", 1, "its plane", [](const C& dragger) {
            return dragger.getProjector()->getPlane() != osg::Plane(0, 1, 0, 0);
        });
    }
    DRAGGER(Scale1DDragger)
    {
        VALUE(double, MinScale);
        COLORS;
        HANDLE(LeftHandleNode);
        HANDLE(RightHandleNode);
        VALUE(double, LeftHandlePosition);
        VALUE(double, RightHandlePosition);
        addPivot(table, "Scale1DPivot");
    }
    DRAGGER(Scale2DDragger)
    {
        VALUE(osg::Vec2d, MinScale);
        COLORS;
        HANDLE(TopLeftHandleNode);
        HANDLE(BottomLeftHandleNode);
        HANDLE(TopRightHandleNode);
        HANDLE(BottomRightHandleNode);
        VALUE(osg::Vec2d, TopLeftHandlePosition);
        VALUE(osg::Vec2d, BottomLeftHandlePosition);
        VALUE(osg::Vec2d, TopRightHandlePosition);
        VALUE(osg::Vec2d, BottomRightHandlePosition);
        addPivot(table, "Scale2DPivot");
    }
}

void describeCompositeDraggers(Library& library)
{
    PLAIN_DRAGGER(TabBoxDragger);
    PLAIN_DRAGGER(TabBoxTrackballDragger);
    PLAIN_DRAGGER(TabPlaneDragger);
    PLAIN_DRAGGER(TabPlaneTrackballDragger);
    PLAIN_DRAGGER(TranslatePlaneDragger);
    DRAGGER(ScaleAxisDragger)
    {
        VALUE(float, AxisLineWidth);
        VALUE(float, BoxSize);
    }
    DRAGGER(TrackballDragger)
    {
        VALUE(float, AxisLineWidth);
        VALUE(float, PickCylinderHeight);
        table.cannotHold("its fixed size on the screen", [](const C& ball) {
            return ball.getNumDraggers() > 0 && !ball.containsNode(ball.getDragger(0));
        });
    }
    DRAGGER(TranslateAxisDragger)
    {
        VALUE(float, AxisLineWidth);
        VALUE(float, PickCylinderRadius);
        VALUE(float, ConeHeight);
    }
}

void describeAntiSquish(Library& library)
{
    OSG_TABLE(AntiSquish, "osgManipulator::AntiSquish", "Node Group Transform", create<C>)
    {
        // The format takes the class for a MatrixTransform, so files hold a matrix that means nothing.
        table.template value<osg::Matrixd>(
            "Matrix", [](const osg::Object&) { return osg::Matrixd(); }, [](osg::Object&, const osg::Matrixd&) {});
        VALUE(osg::Vec3d, Pivot);
        // A binary file has a position even if none was set.
        table.template value<osg::Vec3d>(
            "Position", [](const osg::Object& node) { return as<C>(node).getPosition(); },
            [](osg::Object& node, const osg::Vec3d& position) {
                if (position != osg::Vec3d()) as<C>(node).setPosition(position);
            });
    }
}

const struct ManipulatorLibrary : Library
{
    ManipulatorLibrary()
    {
        describeBases(*this);
        describeSimpleDraggers(*this);
        describeCompositeDraggers(*this);
        describeAntiSquish(*this);
        publish();
    }
} manipulatorLibrary;
} // namespace
} // namespace wrappers
