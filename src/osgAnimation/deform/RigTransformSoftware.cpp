#include <osgAnimation/RigTransformSoftware>

#include "ShadedMesh.h"

namespace osgAnimation
{
namespace
{
/// Whether the pose can be written into the rig's arrays without touching the source's.
bool hasRoomForPose(const osg::Geometry& rig, skinning::Mesh rest)
{
    const auto isRoom = [](ConstPoints own, ConstPoints source) {
        return source.empty() || (own.size() == source.size() && own.data() != source.data());
    };
    return isRoom(pointsOf(rig.getVertexArray()), rest.positions) && isRoom(vertexNormalsOf(rig), rest.normals);
}
} // namespace

void RigTransformSoftware::VertexGroup::resetMatrix() { _result = osg::Matrix::scale(0, 0, 0); }

void RigTransformSoftware::VertexGroup::accummulateMatrix(const osg::Matrix& invBindMatrix, const osg::Matrix& matrix,
                                                          osg::Matrix::value_type weight)
{
    const osg::Matrix change = invBindMatrix * matrix;
    for (int row = 0; row < 4; ++row)
        for (int column = 0; column < 3; ++column) _result(row, column) += weight * change(row, column);
}

void RigTransformSoftware::VertexGroup::computeMatrixForVertexSet()
{
    if (_boneweights.empty()) return _result.makeIdentity();
    resetMatrix();
    for (const BonePtrWeight& weight : _boneweights)
        if (const Bone* bone = weight.getBonePtr())
            accummulateMatrix(bone->getInvBindMatrixInSkeletonSpace(), bone->getMatrixInSkeletonSpace(),
                              weight.getWeight());
}

void RigTransformSoftware::VertexGroup::normalize()
{
    float sum = 0;
    for (const BonePtrWeight& weight : _boneweights) sum += weight.getWeight();
    if (!(sum > 0)) return;
    for (BonePtrWeight& weight : _boneweights) weight.setWeight(weight.getWeight() / sum);
}

RigTransformSoftware::RigTransformSoftware() = default;

RigTransformSoftware::RigTransformSoftware(const RigTransformSoftware& other, const osg::CopyOp& copyop)
    : RigTransform(other, copyop)
{}

RigTransformSoftware::~RigTransformSoftware() = default;

bool RigTransformSoftware::prepareData(RigGeometry& rig)
{
    _needInit = true;
    // A source that cannot be posed is still shown, at rest.
    osg::Geometry* source = rig.getSourceGeometry();
    if (source && (!rig.getVertexArray() || canBeSkinned(rig))) rig.copyFrom(*source);
    if (!canBeSkinned(rig)) return false;
    ownPosedArrays(rig);
    return true;
}

bool RigTransformSoftware::init(RigGeometry& rig)
{
    if (!rig.getSkeleton()) return refusePose(rig, "it has no Skeleton");
    if (!prepareData(rig)) return false;
    buildMinimumUpdateSet(rig);
    _needInit = !_skin;
    return _skin.valid();
}

void RigTransformSoftware::buildMinimumUpdateSet(const RigGeometry& rig)
{
    _uniqVertexGroupList.clear();
    _invalidInfluence.clear();
    _skin = rig.getSkeleton() ? Skin::of(rig, bonesOf(*rig.getSkeleton())) : nullptr;
    if (!_skin) return;
    for (const std::string& name : _skin->missingBones()) _invalidInfluence[name] = true;
}

void RigTransformSoftware::operator()(RigGeometry& rig)
{
    if ((_needInit || !_skin || !_skin->fits(rig)) && !(init(rig) && _skin)) return;

    const osg::Geometry& source = ShadedMesh::withMorphModeDone(*rig.getSourceGeometry());
    skinning::Mesh rest{pointsOf(source.getVertexArray()), vertexNormalsOf(source)};
    if (!hasRoomForPose(rig, rest))
    {
        shareMesh(source, rig);
        ownPosedArrays(rig);
    }
    _skin->follow(rig.getMatrixFromSkeletonToGeometry(), rig.getInvMatrixFromSkeletonToGeometry());
    rig.setPosedBound(skinning::pose(_skin->weights(), _skin->palette(), rest, pointsOf(rig.getVertexArray()).data(),
                                     pointsOf(rig.getNormalArray()).data()));
    dirtyPosedArrays(rig);
}

RigTransformSoftware::VertexGroupList& RigTransformSoftware::vertexGroups()
{
    if (!_skin || !_uniqVertexGroupList.empty()) return _uniqVertexGroupList;

    const skinning::Weights& weights = _skin->weights();
    _uniqVertexGroupList.resize(weights.groupCount());
    for (std::size_t group = 0; group < weights.groupCount(); ++group)
        for (const auto [bone, share] : weights.ofGroup(group))
            if (bone < _skin->bones().size())
                _uniqVertexGroupList[group].getBoneWeights().emplace_back(bone, share, _skin->bones()[bone].get());
    for (unsigned vertex = 0; vertex < weights.groupOfVertex.size(); ++vertex)
        _uniqVertexGroupList[weights.groupOfVertex[vertex]].getVertices().push_back(vertex);
    return _uniqVertexGroupList;
}

osg::Matrix RigTransformSoftware::poseOf(VertexGroup& group, const osg::Matrix& transform,
                                         const osg::Matrix& invTransform)
{
    group.computeMatrixForVertexSet();
    return transform * group.getMatrix() * invTransform;
}
} // namespace osgAnimation
