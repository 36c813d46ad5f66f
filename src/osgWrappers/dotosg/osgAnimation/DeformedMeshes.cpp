// Rigs and morphs in the legacy .osg format.
#include "osgDB/dotosg/Record.h"

#include <osgAnimation/MorphGeometry>
#include <osgAnimation/MorphTransformHardware>
#include <osgAnimation/RigGeometry>
#include <osgAnimation/RigTransformHardware>
#include <osgAnimation/RigTransformSoftware>

namespace osgDB::dotosg
{
namespace
{
using osgAnimation::MorphGeometry;
using osgAnimation::RigGeometry;

const Names morphMethods = NAMES(MorphGeometry::Method, NORMALIZED, RELATIVE);

RECORD(osgAnimation, RigComputeBoundingBoxCallback, "Object osgAnimation::RigComputeBoundingBoxCallback") {}
RECORD(osgAnimation, UpdateRigGeometry, "Object osgAnimation::UpdateRigGeometry") {}
RECORD(osgAnimation, UpdateMorphGeometry, "Object osgAnimation::UpdateMorphGeometry") {}

RECORD(osgAnimation, RigTransformHardware, "Object osgAnimation::RigTransformHardware")
{
    OBJECT(osg::Shader, Shader);
    FIELD("firstVertexAttributeTarget", FirstVertexAttributeTarget);
}

RECORD(osgAnimation, MorphTransformHardware, "Object osgAnimation::MorphTransformHardware")
{
    OBJECT(osg::Shader, Shader);
    FIELD("reservedTextureUnit", ReservedTextureUnit);
}

/// Callbacks from a file are added after the one that the constructor has set, which may be among them.
void dropRepeatedCallback(Fields& io, osg::Drawable& self)
{
    if (!io.isFirstPass()) return;
    io.later("OwnCallback", [&self](Fields&) {
        const osg::ref_ptr<osg::Callback> own = self.getUpdateCallback();
        for (const osg::Callback* read = own->getNestedCallback(); read; read = read->getNestedCallback())
            if (own->isSameKindAs(read)) self.setUpdateCallback(own->getNestedCallback());
    });
}

/// The default is not written. OpenSceneGraph passes over the block.
template<class Default, class Transform> auto chosenTransform(Fields& io, const Transform* stored)
{
    return io.wrapped<Transform>("Implementation", stored && typeid(*stored) != typeid(Default) ? stored : nullptr);
}

bool influenceBlock(Fields& io, std::string& name, osgAnimation::VertexInfluence& influence)
{
    constexpr std::string_view keyword = "osgAnimation::VertexInfluence";
    auto count = unsigned(influence.size());
    if (!(io.writing() ? io.open(keyword, {name, count}) : io.open(keyword, {name}))) return false;
    for (std::size_t i = 0; io.writing() ? i < count : io.more(); ++i)
    {
        auto& [vertex, weight] = io.writing() ? influence[i] : influence.emplace_back();
        io.values({vertex, weight});
        if (io.reading() && int(vertex) < 0)
            throw Failure("the bone " + inQuotes(name) + " has a weight for the vertex " + std::to_string(int(vertex)));
    }
    if (io.writing()) io.close();
    return io.reading();
}

void influences(Fields& io, RigGeometry& self)
{
    osgAnimation::VertexInfluenceMap* map = self.getInfluenceMap();
    io.hint("num_influences", map ? unsigned(map->size()) : 0);
    if (io.writing() && map)
        for (auto& [key, influence] : *map)
        {
            std::string name = key.empty() ? "Empty" : key;
            influenceBlock(io, name, influence);
        }

    std::string name;
    osgAnimation::VertexInfluence read;
    if (!io.reading() || !influenceBlock(io, name, read)) return;
    if (!map) self.setInfluenceMap(new osgAnimation::VertexInfluenceMap);
    read.setName(name);
    (*self.getInfluenceMap())[name] = std::move(read);
}

RECORD(osgAnimation, RigGeometry, "Object osgAnimation::RigGeometry Drawable Geometry")
{
    dropRepeatedCallback(io, self);
    influences(io, self);
    OBJECT(osg::Geometry, SourceGeometry);
    if (const auto read = chosenTransform<osgAnimation::RigTransformSoftware>(io, self.getRigTransformImplementation()))
        self.setRigTransformImplementation(read.get());
}

void morphTarget(Fields& io, MorphGeometry& self, MorphGeometry::MorphTarget target)
{
    float weight = target.getWeight();
    const bool wasRead = io.block("MorphTarget", {}, [&] {
        io.field("weight", {weight});
        if (const auto read = io.object<osg::Geometry>(target.getGeometry())) target.setGeometry(read.get());
    });
    if (wasRead) self.addMorphTarget(target.getGeometry(), weight);
}

/// In a block, which OpenSceneGraph passes over. It takes whatever pose was saved as the shape at rest.
osg::ref_ptr<osg::Vec3Array> restArray(Fields& io, std::string_view keyword, const osg::Vec3Array* stored)
{
    osg::ref_ptr<osg::Vec3Array> points;
    if (io.writing() && !stored) return points;
    io.block(keyword, {}, [&] {
        if (const auto read = io.array("Array", {}, stored)) points = dynamic_cast<osg::Vec3Array*>(read.get());
    });
    return points;
}

RECORD(osgAnimation, MorphGeometry, "Object Drawable osgAnimation::MorphGeometry Geometry")
{
    dropRepeatedCallback(io, self);
    CHOICE("method", Method, morphMethods);
    FIELD("morphNormals", MorphNormals);
    io.hint("num_morphTargets", unsigned(self.getMorphTargetList().size()));
    if (io.reading()) morphTarget(io, self, nullptr);
    for (std::size_t i = 0; io.writing() && i < self.getMorphTargetList().size(); ++i)
        morphTarget(io, self, self.getMorphTargetList()[i]);

    if (const auto read = restArray(io, "RestVertices", self.getVertexSource())) self.setVertexSource(read.get());
    if (const auto read = restArray(io, "RestNormals", self.getNormalSource())) self.setNormalSource(read.get());
    if (const auto read =
            chosenTransform<osgAnimation::MorphTransformSoftware>(io, self.getMorphTransformImplementation()))
        self.setMorphTransformImplementation(read.get());
}
} // namespace
} // namespace osgDB::dotosg
