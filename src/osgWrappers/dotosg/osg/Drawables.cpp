// Drawable, and the shapes.
#include "Parts.h"

#include "osg/kdtree/StoredShape.h"

#include <osg/ShapeDrawable>

namespace osgDB::dotosg
{

namespace
{

enum class CallbackSlot
{
    Update,
    Event,
    Cull
};

/// A drawable's callbacks have no keywords, so each goes where its class belongs.
CallbackSlot slotOf(const osg::Callback& callback)
{
    if (callback.asDrawableCullCallback()) return CallbackSlot::Cull;
    return callback.asDrawableEventCallback() ? CallbackSlot::Event : CallbackSlot::Update;
}

template<CallbackSlot Slot> void writeCallbacks(Fields& io, const osg::Drawable& self, const osg::Callback* chain)
{
    const osg::Callback* misplaced =
        writeChain(io, chain, [](const osg::Callback& next) { return slotOf(next) == Slot; });
    LOST(misplaced, "a drawable's callback whose class does not tell its use, such as " + describe(*misplaced));
}

void drawableCallbacks(Fields& io, osg::Drawable& self)
{
    if (io.writing())
    {
        writeCallbacks<CallbackSlot::Update>(io, self, self.getUpdateCallback());
        writeCallbacks<CallbackSlot::Event>(io, self, self.getEventCallback());
        writeCallbacks<CallbackSlot::Cull>(io, self, self.getCullCallback());
    }
    else if (const auto next = io.object<osg::Callback>())
    {
        switch (slotOf(*next))
        {
        case CallbackSlot::Update: self.setUpdateCallback(appended(io, self.getUpdateCallback(), next.get())); break;
        case CallbackSlot::Event: self.setEventCallback(appended(io, self.getEventCallback(), next.get())); break;
        case CallbackSlot::Cull: self.setCullCallback(appended(io, self.getCullCallback(), next.get())); break;
        }
    }
    OBJECT(osg::Drawable::DrawCallback, DrawCallback);
    OBJECT(osg::Drawable::ComputeBoundingBoxCallback, ComputeBoundingBoxCallback);
}

/// Takes the shapes that are drawn from `budget`. Sharing lets a small file describe any number of them.
void countShapes(const osg::Shape& shape, std::size_t& budget)
{
    if (budget-- == 0) throw Failure("a CompositeShape has more than 65,536 parts");
    if (const auto* composite = dynamic_cast<const osg::CompositeShape*>(&shape))
        for (unsigned int i = 0; i < composite->getNumChildren(); ++i)
            if (const osg::Shape* part = composite->getChild(i)) countShapes(*part, budget);
}

void drawableShape(Fields& io, osg::Drawable& self)
{
    const osg::ref_ptr<osg::Shape> shape = io.object(osg::kdtree::shapeToStore(self));
    if (!shape) return;
    std::size_t budget = 65536 + 1;
    countShapes(*shape, budget);
    // A ShapeDrawable builds its mesh at once, so it gets the shape after the hints.
    io.later("Shape", [&self, shape](Fields&) { self.setShape(shape.get()); });
}

ABSTRACT(osg, Drawable)
{
    OBJECT(osg::StateSet, StateSet);
    drawableShape(io, self);
    drawableCallbacks(io, self);
    osg::BoundingBox bound = self.getInitialBound();
    if ((io.reading() || bound.valid()) && io.field("initialBound", {bound._min, bound._max}))
        self.setInitialBound(bound);
    if (io.reading() || !self.getSupportsDisplayList()) FIELD("supportsDisplayList", SupportsDisplayList);
    if (bool use = self.getUseDisplayList(); io.field("useDisplayList", {use}) && use != self.getUseDisplayList())
        self.setUseDisplayList(use && self.getSupportsDisplayList());
    FIELD("useVertexBufferObjects", UseVertexBufferObjects);

    LOST(self.getNodeMask() != ~0u, "the node mask of a drawable");
    LOST(!self.getCullingActive(), "the culling switch of a drawable");
    LOST(self.getUseVertexArrayObject() || self.getCreateVertexArrayStateCallback(), "the use of vertex array objects");
    LOST(self.getComputeBoundingSphereCallback(), "a drawable's callback for its bounding sphere");
}

RECORD(osg, ShapeDrawable, "Object Drawable ShapeDrawable")
{
    FIELD("color", Color);
    OBJECT(osg::TessellationHints, TessellationHints);
}

RECORD(osg, TessellationHints, "Object TessellationHints")
{
    FIELD("detailRatio", DetailRatio);
    if (bool front = self.getCreateFrontFace(), back = self.getCreateBackFace(); io.field("createFaces", {front, back}))
    {
        self.setCreateFrontFace(front);
        self.setCreateBackFace(back);
    }
    FIELD("createNormals", CreateNormals);
    FIELD("createTextureCoords", CreateTextureCoords);
    bool top = self.getCreateTop(), body = self.getCreateBody(), bottom = self.getCreateBottom();
    if (io.field("createParts", {top, body, bottom}))
    {
        self.setCreateTop(top);
        self.setCreateBody(body);
        self.setCreateBottom(bottom);
    }
    LOST(self.getTessellationMode() != self.USE_SHAPE_DEFAULTS, "a target number of faces");
}

RECORD(osg, Sphere, "Object Sphere")
{
    FIELD("Center", Center);
    FIELD("Radius", Radius);
}

RECORD(osg, Box, "Object Box")
{
    FIELD("Center", Center);
    FIELD("HalfLengths", HalfLengths);
    FIELD("Rotation", Rotation);
}

template<class Axial> void axialShape(Fields& io, Axial& self)
{
    FIELD("Center", Center);
    FIELD("Radius", Radius);
    FIELD("Height", Height);
    FIELD("Rotation", Rotation);
}

RECORD(osg, Cone, "Object Cone") { axialShape(io, self); }
RECORD(osg, Cylinder, "Object Cylinder") { axialShape(io, self); }
RECORD(osg, Capsule, "Object Capsule") { axialShape(io, self); }

/// The grid gets its size only once there are heights to fill it.
void heights(Fields& io, osg::HeightField& self)
{
    unsigned int columns = self.getNumColumns(), rows = self.getNumRows();
    if (!io.field("NumColumnsAndRows", {columns, rows}) && io.reading()) return;
    const std::uint64_t cells = std::uint64_t(columns) * rows;
    std::vector<float> read;
    if (io.open("Heights")) io.numbers(io.reading() ? read : self.getHeightList(), cells);
    if (io.writing()) return;
    if (read.size() != cells)
        throw Failure("the " + std::to_string(read.size()) + " heights after NumColumnsAndRows do not fill a grid of " +
                      std::to_string(columns) + " x " + std::to_string(rows));
    if (cells == 0) return;
    self.getHeightList().swap(read);
    self.allocate(columns, rows);
}

OLD_NAME(Grid, osg, HeightField, "Object HeightField");
RECORD(osg, HeightField, "Object HeightField")
{
    FIELD("Origin", Origin);
    FIELD("XInterval", XInterval);
    FIELD("YInterval", YInterval);
    FIELD("SkirtHeight", SkirtHeight);
    FIELD("BorderWidth", BorderWidth);
    FIELD("Rotation", Rotation);
    heights(io, self);
}

RECORD(osg, CompositeShape, "Object CompositeShape")
{
    if (io.reading() ? io.field("Shape", {}) : io.canWrite(self.getShape()))
    {
        if (io.writing()) io.field("Shape", {});
        OBJECT(osg::Shape, Shape);
    }
    io.objects<osg::Shape>(
        self.getNumChildren(), [&](unsigned int i) { return self.getChild(i); },
        [&](osg::Shape* part) { self.addChild(part); });
}

} // namespace

} // namespace osgDB::dotosg
