// Groups, transforms, and the nodes that place state in the scene.
#include "Layouts.h"

#include <osg/AutoTransform>
#include <osg/Billboard>
#include <osg/CameraView>
#include <osg/ClearNode>
#include <osg/ClipNode>
#include <osg/ClusterCullingCallback>
#include <osg/CoordinateSystemNode>
#include <osg/LightSource>
#include <osg/MatrixTransform>
#include <osg/OccluderNode>
#include <osg/OcclusionQueryNode>
#include <osg/PositionAttitudeTransform>
#include <osg/Projection>
#include <osg/Switch>
#include <osg/TexGenNode>

namespace wrappers
{

namespace
{

constexpr const char* referenceFrameNames = "RELATIVE_RF ABSOLUTE_RF ABSOLUTE_RF_INHERIT_VIEWPOINT";

constexpr auto hasChildren = [](const osg::Group& group) { return group.getNumChildren() > 0; };

void transferInitialSphere(Transfer& io, osg::Object& object)
{
    auto& node = as<osg::Node>(object);
    io.open();
    const auto center = io.keyword("Center").last<osg::Vec3d>(node.getInitialBound().center());
    const auto radius = io.keyword("Radius").last<double>(node.getInitialBound().radius());
    io.close();
    if (io.apply()) node.setInitialBound(osg::BoundingSphere(center, radius));
}

void describeNode(Library& library)
{
    CLASS(Node, "")
    {
        table.layout(
            "InitialBound", [](const osg::Object& o) { return as<C>(o).getInitialBound().valid(); },
            transferInitialSphere);
        OBJECT(ComputeBoundingSphereCallback);
        OBJECT(UpdateCallback);
        OBJECT(EventCallback);
        OBJECT(CullCallback);
        VALUE(bool, CullingActive);
        HEX(unsigned, NodeMask);
        table.custom(
            "Descriptions", [](const C& node) { return node.getNumDescriptions() > 0; },
            [](Transfer& io, C& node) {
                for (const std::string& line : transferLines(io, node.getDescriptions())) node.addDescription(line);
            });
        table.until(76);
        OBJECT(StateSet);
    }
}

void describeGroups(Library& library)
{
    CLASS(Group, "Node")
    {
        table.custom("Children", hasChildren, [](Transfer& io, C& group) {
            for (unsigned int i : io.block(group.getNumChildren()))
                if (const auto child = io.child(io.reading() ? nullptr : group.getChild(i)); io.apply())
                    addChildRead(group, child.get());
        });
    }
    CLASS(Geode, "Node")
    {
        table.custom("Drawables", hasChildren, [](Transfer& io, C& geode) {
            for (unsigned int i : io.block(geode.getNumChildren()))
                if (const auto child = io.child(io.reading() ? nullptr : geode.getChild(i)))
                    child->asDrawable() ? geode.addDrawable(child->asDrawable()) : geode.addChild(child.get());
        });
    }
    CLASS(Billboard, "Node Geode")
    {
        ENUM(Mode, "POINT_ROT_EYE POINT_ROT_WORLD AXIAL_ROT");
        VALUE(osg::Vec3f, Axis);
        VALUE(osg::Vec3f, Normal);
        table.custom(
            "PositionList", [](const C& billboard) { return !billboard.getPositionList().empty(); },
            [](Transfer& io, C& billboard) {
                C::PositionList& positions = billboard.getPositionList();
                for (unsigned int i : io.block(positions.size()))
                {
                    const auto position = io.last<osg::Vec3d>(io.at(positions, i));
                    if (!io.apply()) continue;
                    if (i >= positions.size()) positions.resize(i + 1);
                    billboard.setPosition(i, position);
                }
            });
    }
    CLASS(Switch, "Node Group")
    {
        VALUE(bool, NewChildDefaultValue);
        table.list(
            "ValueList", [](const C& node) { return node.getValueList().size(); },
            [](Transfer& io, C& node, unsigned int count) {
                C::ValueList values = node.getValueList();
                values.resize(std::max<std::size_t>(values.size(), count));
                for (unsigned int i = 0; i < count; ++i) values[i] = io.value<bool>(values[i]);
                io.endLine();
                if (io.apply()) node.setValueList(values);
            },
            osgDB::BaseSerializer::RW_LIST);
    }
    CLASS(EllipsoidModel, "")
    {
        VALUE(double, RadiusEquator);
        VALUE(double, RadiusPolar);
    }
    CLASS(CoordinateSystemNode, "Node Group")
    {
        VALUE(std::string, Format);
        VALUE(std::string, CoordinateSystem);
        OBJECT(EllipsoidModel);
    }
}

void describeTransforms(Library& library)
{
    CLASS(Transform, "Node Group") { ENUM(ReferenceFrame, referenceFrameNames); }
    CLASS(MatrixTransform, "Node Group Transform") { VALUE(osg::Matrixd, Matrix); }
    CLASS(Projection, "Node Group") { VALUE(osg::Matrixd, Matrix); }
    CLASS(PositionAttitudeTransform, "Node Group Transform")
    {
        VALUE(osg::Vec3d, Position);
        VALUE(osg::Quat, Attitude);
        VALUE(osg::Vec3d, Scale);
        VALUE(osg::Vec3d, PivotPoint);
    }
    CLASS(AutoTransform, "Node Group Transform")
    {
        VALUE(double, MinimumScale);
        VALUE(double, MaximumScale);
        VALUE(osg::Vec3d, Position);
        VALUE(osg::Vec3d, Scale);
        VALUE(osg::Vec3d, PivotPoint);
        VALUE(float, AutoUpdateEyeMovementTolerance);
        ENUM(AutoRotateMode, "NO_ROTATION ROTATE_TO_SCREEN ROTATE_TO_CAMERA");
        VALUE(bool, AutoScaleToScreen);
        VALUE(osg::Quat, Rotation);
        VALUE(float, AutoScaleTransitionWidthRatio);
    }
    CLASS(CameraView, "Node Group Transform")
    {
        VALUE(osg::Vec3d, Position);
        VALUE(osg::Quat, Attitude);
        VALUE(double, FieldOfView);
        ENUM(FieldOfViewMode, "UNCONSTRAINED HORIZONTAL VERTICAL");
        VALUE(double, FocalLength);
    }
}

void describeStateNodes(Library& library)
{
    CLASS(LightSource, "Node Group")
    {
        OBJECT(Light);
        ENUM(ReferenceFrame, referenceFrameNames);
    }
    CLASS(TexGenNode, "Node Group")
    {
        VALUE(unsigned, TextureUnit);
        OBJECT(TexGen);
        ENUM(ReferenceFrame, referenceFrameNames);
    }
    CLASS(ClipNode, "Node Group")
    {
        table.list(
            "ClipPlaneList", [](const C& node) { return node.getNumClipPlanes(); },
            [](Transfer& io, C& node, unsigned int count) {
                // Set whole, because adding a plane would change the StateSet that was read.
                C::ClipPlaneList planes;
                for (unsigned int i = 0; i < count && !io.failed(); ++i)
                {
                    const auto read = io.object(io.at(node.getClipPlaneList(), i).get());
                    if (auto* plane = dynamic_cast<osg::ClipPlane*>(read.get())) planes.emplace_back(plane);
                }
                if (io.apply()) node.setClipPlaneList(planes);
            },
            osgDB::BaseSerializer::RW_LIST);
        ENUM(ReferenceFrame, referenceFrameNames);
    }
    CLASS(ClearNode, "Node Group")
    {
        VALUE(bool, RequiresClear);
        VALUE(osg::Vec4f, ClearColor);
        FLAGS(ClearMask, clearMaskNames);
    }
}

void transferPolygon(Transfer& io, osg::ConvexPlanarPolygon& polygon)
{
    for (unsigned int i : io.block(polygon.getVertexList().size()))
        if (const auto corner = io.last<osg::Vec3d>(io.at(polygon.getVertexList(), i)); io.apply()) polygon.add(corner);
}

void describeCulling(Library& library)
{
    CLASS(OccluderNode, "Node Group") { OBJECT(Occluder); }
    CLASS(OcclusionQueryNode, "Node Group")
    {
        VALUE(bool, QueriesEnabled);
        VALUE(unsigned, VisibilityThreshold);
        VALUE(unsigned, QueryFrameCount);
        VALUE(bool, DebugDisplay);
        table.cannotHold("its query geometry", [](const C& node) { return node.hasOwnQueryGeometry(); });
    }
    CLASS(ConvexPlanarOccluder, "")
    {
        table.custom(
            "Occluder", [](const C& occluder) { return !occluder.getOccluder().getVertexList().empty(); },
            [](Transfer& io, C& occluder) { transferPolygon(io, occluder.getOccluder()); });
        table.custom(
            "Holes", [](const C& occluder) { return !occluder.getHoleList().empty(); },
            [](Transfer& io, C& occluder) {
                C::HoleList& holes = occluder.getHoleList();
                for (unsigned int i : io.block(holes.size()))
                    transferPolygon(io.keyword("Polygon"), io.reading() ? holes.emplace_back() : holes[i]);
            });
    }
    CLASS(ClusterCullingCallback, "Callback NodeCallback")
    {
        VALUE(osg::Vec3f, ControlPoint);
        VALUE(osg::Vec3f, Normal);
        VALUE(float, Radius);
        VALUE(float, Deviation);
    }
}

} // namespace

void describeNodes(Library& library)
{
    describeNode(library);
    describeGroups(library);
    describeTransforms(library);
    describeStateNodes(library);
    describeCulling(library);
}

} // namespace wrappers
