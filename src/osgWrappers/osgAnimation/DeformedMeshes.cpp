// Rigs and morphs, with their transforms.
#include "AnimationTables.h"

#include <osgAnimation/MorphGeometry>
#include <osgAnimation/MorphTransformHardware>
#include <osgAnimation/RigGeometry>
#include <osgAnimation/RigTransformHardware>
#include <osgAnimation/RigTransformSoftware>

namespace wrappers
{
namespace
{
using osgAnimation::MorphGeometry;
using osgAnimation::RigGeometry;

constexpr const char* geometryBases = "Node@154 Drawable Geometry";

void transferInfluence(Transfer& io, osgAnimation::VertexInfluence& influence)
{
    for (const unsigned int i : io.block(influence.size()))
    {
        const osgAnimation::VertexIndexWeight entry = io.at(influence, i);
        const int vertex = io.value(int(entry.first));
        const float weight = io.last(entry.second);
        if (io.apply() && vertex < 0)
            io.in().throwException("the bone \"" + influence.getName() + "\" has a weight for the vertex " +
                                   std::to_string(vertex));
        if (io.apply()) influence.emplace_back(vertex, weight);
    }
}

void transferInfluenceMap(Transfer& io, RigGeometry& rig)
{
    if (io.reading()) rig.setInfluenceMap(new osgAnimation::VertexInfluenceMap);
    osgAnimation::VertexInfluenceMap& map = *rig.getInfluenceMap();
    io.entries(map, [&](const std::string& key, osgAnimation::VertexInfluence influence) {
        const std::string name = io.keyword("VertexInfluence").text(key.empty() ? "Empty" : key);
        influence.setName(name);
        transferInfluence(io, influence);
        if (io.apply()) map[name] = std::move(influence);
    });
}

void describeRigs(Library& library)
{
    library.add("osgAnimation::RigTransform", "", nullptr);
    PLAIN_ANIMATION_CLASS(RigTransformSoftware, "osgAnimation::RigTransform");
    ANIMATION_CLASS(RigTransformHardware, "osgAnimation::RigTransform")
    {
        table.since(152);
        OBJECT(Shader);
        VALUE(unsigned, FirstVertexAttributeTarget);
    }
    PLAIN_ANIMATION_CLASS(RigComputeBoundingBoxCallback, "ComputeBoundingBoxCallback");
    PLAIN_ANIMATION_CLASS(UpdateRigGeometry, "Callback UpdateCallback");
    ANIMATION_CLASS(RigGeometry, geometryBases)
    {
        table.custom(
            "InfluenceMap", [](const C& rig) { return rig.getInfluenceMap() && !rig.getInfluenceMap()->empty(); },
            [](Transfer& io, C& rig) { transferInfluenceMap(io, rig); });
        PART(SourceGeometry);
        table.since(145);
        OBJECT(RigTransformImplementation);
    }
}

void transferTargets(Transfer& io, MorphGeometry& morph)
{
    for (const unsigned int i : io.block(morph.getMorphTargetList().size()))
    {
        const MorphGeometry::MorphTarget target = io.reading() ? nullptr : morph.getMorphTarget(i);
        const float weight = io.keyword("MorphTarget").last(target.getWeight());
        const osg::ref_ptr<osg::Object> read = io.part(target.getGeometry());
        // Even one that could not be read keeps its place, since channels know targets by their index.
        if (io.apply()) morph.addMorphTarget(dynamic_cast<osg::Geometry*>(read.get()), weight);
    }
}

osg::ref_ptr<osg::Vec3Array> transferSource(Transfer& io, const osg::Vec3Array* source)
{
    io.open();
    const osg::ref_ptr<osg::Array> read = io.oldArray(source);
    io.close();
    return dynamic_cast<osg::Vec3Array*>(read.get());
}

void fillInSources(osgDB::InputStream&, osg::Object& object)
{
    auto& morph = as<MorphGeometry>(object);
    const auto orCopyOf = [](osg::Vec3Array* source, const osg::Array* own) {
        const auto* points = dynamic_cast<const osg::Vec3Array*>(own);
        return points && (!source || source->empty()) ? new osg::Vec3Array(*points) : source;
    };
    morph.setVertexSource(orCopyOf(morph.getVertexSource(), morph.getVertexArray()));
    morph.setNormalSource(orCopyOf(morph.getNormalSource(), morph.getNormalArray()));
}

void describeMorphs(Library& library)
{
    library.add("osgAnimation::MorphTransform", "", nullptr);
    PLAIN_ANIMATION_CLASS(MorphTransformSoftware, "osgAnimation::MorphTransform");
    ANIMATION_CLASS(MorphTransformHardware, "osgAnimation::MorphTransform")
    {
        table.since(152);
        OBJECT(Shader);
        VALUE(unsigned, ReservedTextureUnit);
    }
    PLAIN_ANIMATION_CLASS(UpdateMorphGeometry, "Callback UpdateCallback");
    ANIMATION_CLASS(MorphGeometry, geometryBases)
    {
        ENUM(Method, "NORMALIZED RELATIVE");
        table.custom(
            "MorphTargets", [](const C& morph) { return !morph.getMorphTargetList().empty(); },
            [](Transfer& io, C& morph) { transferTargets(io, morph); });
        VALUE(bool, MorphNormals);
        table.custom(
            "VertexData", [](const C& morph) { return morph.getVertexSource(); },
            [](Transfer& io, C& morph) {
                if (const auto read = transferSource(io, morph.getVertexSource())) morph.setVertexSource(read.get());
            });
        table.custom(
            "NormalData", [](const C& morph) { return morph.getNormalSource(); },
            [](Transfer& io, C& morph) {
                if (const auto read = transferSource(io, morph.getNormalSource())) morph.setNormalSource(read.get());
            });
        table.since(147);
        OBJECT(MorphTransformImplementation);
        table.whenRead(fillInSources);
    }
}
} // namespace

void describeDeformedMeshes(Library& library)
{
    describeRigs(library);
    describeMorphs(library);
}
} // namespace wrappers
