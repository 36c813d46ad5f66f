#include <osgAnimation/MorphTransformHardware>
#include <osgAnimation/MorphTransformSoftware>

#include "OwnShader.h"
#include "ShadedMesh.h"

#include <osg/TextureBuffer>

namespace osgAnimation
{
namespace
{
constexpr ShaderContract morphingContract{"morphWeights", "MAX_MORPHWEIGHT"};
/// Units are kept in vectors, which a damaged number must not make huge.
constexpr unsigned unitCount = 256;

osg::ref_ptr<osg::TextureBuffer> bufferOf(std::span<const osg::Vec4> changes)
{
    osg::ref_ptr<osg::TextureBuffer> buffer =
        new osg::TextureBuffer(new osg::Vec4Array(changes.begin(), changes.end()));
    buffer->setInternalFormat(GL_RGBA32F);
    return buffer;
}
} // namespace

bool MorphTransformSoftware::init(MorphGeometry& morph)
{
    _needInit = !prepareMorph(morph);
    return !_needInit;
}

void MorphTransformSoftware::operator()(MorphGeometry& morph)
{
    if ((_needInit || !isMorphPrepared(morph)) && !init(morph)) return;
    if (!morph.isDirty()) return;

    returnToRest(morph);
    const Points positions = pointsOf(morph.getVertexArray());
    const Points normals = pointsOf(morph.getNormalArray()).first(restNormalsOf(morph).size());
    for (std::size_t target = 0; target < morph.getMorphTargetList().size(); ++target)
        if (const float weight = morph.getMorphTargetList()[target].getWeight(); std::abs(weight) > 0)
            addTargetChange(morph, target, weight, positions, normals);
    for (osg::Vec3& normal : normals) normal.normalize();

    dirtyPosedArrays(morph);
    morph.setPosedBound(boxAround(positions));
    morph.dirty(false);
}

MorphTransformHardware::MorphTransformHardware() = default;

MorphTransformHardware::MorphTransformHardware(const MorphTransformHardware& other, const osg::CopyOp& copyop)
    : MorphTransform(other, copyop), _shader(other._shader), _reservedTextureUnit(other._reservedTextureUnit)
{}

MorphTransformHardware::~MorphTransformHardware() = default;

void MorphTransformHardware::serveOwnShader(MorphGeometry& morph, const osg::Shader& shader)
{
    if (_reservedTextureUnit >= unitCount)
        return void(refusePose(morph, "there is no texture unit " + std::to_string(_reservedTextureUnit)));

    const std::size_t targetCount = std::max<std::size_t>(morph.getMorphTargetList().size(), 1);
    installOwnShader(morph, shader, morphingContract, targetCount);
    _uniformTargetsWeight = new osg::Uniform(osg::Uniform::FLOAT, morphingContract.arrayName, int(targetCount));
    osg::StateSet& stateset = *morph.getStateSet();
    stateset.addUniform(_uniformTargetsWeight.get());
    stateset.addUniform(new osg::Uniform("nbMorphVertex", morph.getVertexSource()->getNumElements()));
    stateset.addUniform(new osg::Uniform("morphTargets", int(_reservedTextureUnit)));
    stateset.setTextureAttribute(_reservedTextureUnit, bufferOf(_stage->changes()).get());
}

bool MorphTransformHardware::init(MorphGeometry& morph)
{
    if (!prepareMorph(morph)) return false;
    returnToRest(morph);
    _stage = new MorphStage(morph);
    _uniformTargetsWeight = nullptr;
    if (const osg::ref_ptr<osg::Shader> shader = ownShaderOf(morph, _shader.get(), morphingContract))
        serveOwnShader(morph, *shader);
    _needInit = false;
    return true;
}

void MorphTransformHardware::operator()(MorphGeometry& morph)
{
    _needInit |= !_stage || !isMorphPrepared(morph) || (morph.isDirty() && !_stage->fits(morph));
    if (_needInit && !init(morph)) return;

    ShadedMesh::show(morph, _stage.get(), nullptr, !_uniformTargetsWeight);
    if (!morph.isDirty()) return;
    _stage->takeWeights(morph);
    for (unsigned target = 0; _uniformTargetsWeight && target < morph.getMorphTargetList().size(); ++target)
        _uniformTargetsWeight->setElement(target, morph.getMorphTarget(target).getWeight());
    morph.setPosedBound(_stage->posedBound());
    morph.dirty(false);
}
} // namespace osgAnimation
