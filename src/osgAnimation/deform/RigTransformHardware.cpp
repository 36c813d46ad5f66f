#include <osgAnimation/RigTransformHardware>

#include "OwnShader.h"
#include "ShadedMesh.h"

namespace osgAnimation
{
namespace
{
constexpr ShaderContract skinningContract{"matrixPalette", "MAX_MATRIX"};
/// What every context promises.
constexpr unsigned attributeCount = 16;

/// The rig draws its source's arrays, which may have been replaced.
void followArrays(RigGeometry& rig, const osg::Geometry& source)
{
    if (rig.getVertexArray() != source.getVertexArray() ||
        (source.getNormalArray() && rig.getNormalArray() != source.getNormalArray()))
        shareMesh(source, rig);
}
} // namespace

RigTransformHardware::RigTransformHardware() = default;

RigTransformHardware::RigTransformHardware(const RigTransformHardware& other, const osg::CopyOp& copyop)
    : RigTransform(other, copyop), _shader(other._shader), _minAttribIndex(other._minAttribIndex)
{}

RigTransformHardware::~RigTransformHardware() = default;

osg::Vec4Array* RigTransformHardware::getVertexAttrib(unsigned int index)
{
    return index < getNumVertexAttrib() ? _boneWeightAttribArrays[index].get() : nullptr;
}

bool RigTransformHardware::prepareData(RigGeometry& rig)
{
    _needInit = true;
    if (!canBeSkinned(rig)) return false;
    _nbVertices = rig.getSourceGeometry()->getVertexArray()->getNumElements();
    _perVertexInfluences.assign(_nbVertices, {});
    return true;
}

bool RigTransformHardware::buildPalette(const BoneMap& bones, const RigGeometry& rig)
{
    const osg::ref_ptr<Skin> skin = Skin::of(rig, bones);
    if (!skin) return false;
    _stage = new SkinStage(*skin);

    _bonePalette.clear();
    _boneNameToPalette.clear();
    for (const osg::observer_ptr<Bone>& bone : skin->bones())
    {
        _boneNameToPalette[bone->getName()] = unsigned(_bonePalette.size());
        _bonePalette.emplace_back(bone.get());
    }
    _uniformMatrixPalette =
        new osg::Uniform(osg::Uniform::FLOAT_MAT4, skinningContract.arrayName, int(skin->palette().size()));
    fillPaletteUniform();
    buildAttributes();
    return true;
}

void RigTransformHardware::buildAttributes()
{
    const skinning::Weights& weights = _stage->skin().weights();
    _nbVertices = unsigned(weights.groupOfVertex.size());
    _perVertexInfluences.assign(_nbVertices, {});
    _bonesPerVertex = 0;
    for (unsigned vertex = 0; vertex < _nbVertices; ++vertex)
    {
        for (const auto [bone, share] : weights.ofVertex(vertex))
            _perVertexInfluences[vertex].emplace_back(bone, share);
        _bonesPerVertex = std::max(_bonesPerVertex, unsigned(_perVertexInfluences[vertex].size()));
    }

    _boneWeightAttribArrays.resize(std::min((_bonesPerVertex + 1) / 2, attributeCount));
    for (std::size_t index = 0; index < _boneWeightAttribArrays.size(); ++index)
    {
        auto* array = new osg::Vec4Array(osg::Array::BIND_PER_VERTEX);
        for (const IndexWeightList& list : _perVertexInfluences)
        {
            const auto at = [&](std::size_t i) { return i < list.size() ? list[i] : VertexIndexWeight(); };
            const VertexIndexWeight first = at(2 * index), second = at(2 * index + 1);
            array->push_back({float(first.first), first.second, float(second.first), second.second});
        }
        _boneWeightAttribArrays[index] = array;
    }
}

void RigTransformHardware::fillPaletteUniform()
{
    if (!_uniformMatrixPalette) return;
    unsigned index = 0;
    for (const skinning::Affine& bone : _stage->skin().palette())
        _uniformMatrixPalette->setElement(index++, osg::Matrixf(reinterpret_cast<const float*>(&bone)));
}

void RigTransformHardware::computeMatrixPaletteUniform(const osg::Matrix& transformFromSkeletonToGeometry,
                                                       const osg::Matrix& invTransformFromSkeletonToGeometry)
{
    if (!_stage) return;
    _stage->skin().follow(transformFromSkeletonToGeometry, invTransformFromSkeletonToGeometry);
    fillPaletteUniform();
}

bool RigTransformHardware::serveOwnShader(RigGeometry& rig, const osg::Shader& shader)
{
    if (_minAttribIndex >= attributeCount || (_bonesPerVertex + 1) / 2 > attributeCount - _minAttribIndex)
        return refusePose(rig, "its shader would need attributes beyond 15 for " + std::to_string(_bonesPerVertex) +
                                   " bones a vertex, from location " + std::to_string(_minAttribIndex));

    osg::Program& program = installOwnShader(rig, shader, skinningContract, _stage->skin().palette().size());
    for (unsigned i = 0; i < getNumVertexAttrib(); ++i)
    {
        program.addBindAttribLocation("boneWeight" + std::to_string(i), _minAttribIndex + i);
        rig.setVertexAttribArray(_minAttribIndex + i, getVertexAttrib(i));
    }
    rig.getStateSet()->addUniform(getMatrixPaletteUniform());
    rig.getStateSet()->addUniform(new osg::Uniform("nbBonesPerVertex", _bonesPerVertex));
    return true;
}

bool RigTransformHardware::init(RigGeometry& rig)
{
    if (rig.getSourceGeometry()) rig.copyFrom(*rig.getSourceGeometry());
    if (!rig.getSkeleton()) return refusePose(rig, "it has no Skeleton");
    if (!prepareData(rig) || !buildPalette(bonesOf(*rig.getSkeleton()), rig)) return false;

    const osg::ref_ptr<osg::Shader> shader = ownShaderOf(rig, _shader.get(), skinningContract);
    _usesMode = !shader || !serveOwnShader(rig, *shader);
    _needInit = false;
    return true;
}

void RigTransformHardware::operator()(RigGeometry& rig)
{
    _needInit |= _stage && !_stage->skin().fits(rig);
    if (_needInit && !init(rig)) return;
    if (!_stage || !_stage->skin().fits(rig)) return;

    const osg::Geometry& source = *rig.getSourceGeometry();
    MorphStage* morph = _usesMode ? ShadedMesh::morphModeOf(source) : nullptr;
    followArrays(rig, _usesMode ? source : ShadedMesh::withMorphModeDone(source));

    _stage->skin().follow(rig.getMatrixFromSkeletonToGeometry(), rig.getInvMatrixFromSkeletonToGeometry());
    if (_usesMode)
        _stage->takePalette(!vertexNormalsOf(rig).empty());
    else
        fillPaletteUniform();
    ShadedMesh::show(rig, morph, _stage.get(), _usesMode);
    const osg::BoundingBox reach = morph ? morph->reach() : osg::BoundingBox(osg::Vec3(), osg::Vec3());
    rig.setPosedBound(_stage->posedBound(rig.getVertexArray(), reach));
}
} // namespace osgAnimation
