#include <osgSim/Sector>

#include <osg/Vec2>

#include <algorithm>
#include <cmath>

namespace osgSim
{
namespace
{
constexpr double halfTurn = osg::PI, quarterTurn = osg::PI_2;

/// Angles beyond the opposite direction do not come round again.
float cosineOf(double angle) { return static_cast<float>(std::cos(std::clamp(angle, -halfTurn, halfTurn))); }

double angleOf(float cosine) { return std::acos(static_cast<double>(cosine)); }

/// For an offset of this length that goes `along` an axis: 1 within the inner cone, falling to 0 at the outer one.
float shareInCone(float along, float length, float innerCosine, float outerCosine)
{
    const float cosine = length > 0 ? std::clamp(along / length, -1.0f, 1.0f) : 1.0f;
    if (cosine < outerCosine) return 0;
    return cosine >= innerCosine ? 1 : (cosine - outerCosine) / (innerCosine - outerCosine);
}
} // namespace

bool Sector::isSameKindAs(const osg::Object* object) const { return dynamic_cast<const Sector*>(object) != nullptr; }

void AzimRange::setAzimuthRange(float minAzimuth, float maxAzimuth, float fadeAngle)
{
    double width = double(maxAzimuth) - minAzimuth;
    if (width < 0) width -= 2 * halfTurn * std::floor(width / (2 * halfTurn));
    const double middle = maxAzimuth - width / 2;
    _cosAzim = static_cast<float>(std::cos(middle));
    _sinAzim = static_cast<float>(std::sin(middle));
    _cosAngle = cosineOf(width / 2);
    _cosFadeAngle = cosineOf(width / 2 + std::max(fadeAngle, 0.0f));
}

void AzimRange::getAzimuthRange(float& minAzimuth, float& maxAzimuth, float& fadeAngle) const
{
    const double middle = std::atan2(double(_sinAzim), double(_cosAzim)), halfWidth = angleOf(_cosAngle);
    minAzimuth = static_cast<float>(middle - halfWidth);
    maxAzimuth = static_cast<float>(middle + halfWidth);
    fadeAngle = static_cast<float>(_cosFadeAngle > -1 ? angleOf(_cosFadeAngle) - halfWidth : 2 * halfTurn);
}

float AzimRange::azimSector(const osg::Vec3& eyeLocal) const
{
    const osg::Vec2 flat(eyeLocal.x(), eyeLocal.y());
    return shareInCone(flat * osg::Vec2(_sinAzim, _cosAzim), flat.length(), _cosAngle, _cosFadeAngle);
}

void ElevationRange::setElevationRange(float minElevation, float maxElevation, float fadeAngle)
{
    const auto height = [](double elevation) {
        return static_cast<float>(std::sin(std::clamp(elevation, -quarterTurn, quarterTurn)));
    };
    const auto [low, high] = std::minmax(minElevation, maxElevation);
    const double fade = std::max(fadeAngle, 0.0f);
    _cosMinElevation = height(low);
    _cosMaxElevation = height(high);
    _cosMinFadeElevation = height(low - fade);
    _cosMaxFadeElevation = height(high + fade);
}

float ElevationRange::getMinElevation() const { return static_cast<float>(quarterTurn - angleOf(_cosMinElevation)); }

float ElevationRange::getMaxElevation() const { return static_cast<float>(quarterTurn - angleOf(_cosMaxElevation)); }

float ElevationRange::getFadeAngle() const
{
    // A pole may have cut either rim short.
    return static_cast<float>(std::max(angleOf(_cosMinFadeElevation) - angleOf(_cosMinElevation),
                                       angleOf(_cosMaxElevation) - angleOf(_cosMaxFadeElevation)));
}

float ElevationRange::elevationSector(const osg::Vec3& eyeLocal) const
{
    const float length = eyeLocal.length();
    return std::min(shareInCone(eyeLocal.z(), length, _cosMinElevation, _cosMinFadeElevation),
                    shareInCone(-eyeLocal.z(), length, -_cosMaxElevation, -_cosMaxFadeElevation));
}

AzimSector::AzimSector(float minAzimuth, float maxAzimuth, float fadeAngle)
{
    setAzimuthRange(minAzimuth, maxAzimuth, fadeAngle);
}

AzimSector::AzimSector(const AzimSector& other, const osg::CopyOp& copyop) : Sector(other, copyop), AzimRange(other) {}

float AzimSector::operator()(const osg::Vec3& eyeLocal) const { return azimSector(eyeLocal); }

ElevationSector::ElevationSector(float minElevation, float maxElevation, float fadeAngle)
{
    setElevationRange(minElevation, maxElevation, fadeAngle);
}

ElevationSector::ElevationSector(const ElevationSector& other, const osg::CopyOp& copyop)
    : Sector(other, copyop), ElevationRange(other)
{}

float ElevationSector::operator()(const osg::Vec3& eyeLocal) const { return elevationSector(eyeLocal); }

AzimElevationSector::AzimElevationSector(float minAzimuth, float maxAzimuth, float minElevation, float maxElevation,
                                         float fadeAngle)
{
    setElevationRange(minElevation, maxElevation, fadeAngle);
    setAzimuthRange(minAzimuth, maxAzimuth, fadeAngle);
}

AzimElevationSector::AzimElevationSector(const AzimElevationSector& other, const osg::CopyOp& copyop)
    : Sector(other, copyop), AzimRange(other), ElevationRange(other)
{}

float AzimElevationSector::operator()(const osg::Vec3& eyeLocal) const
{
    return std::min(azimSector(eyeLocal), elevationSector(eyeLocal));
}

ConeSector::ConeSector(const osg::Vec3& axis, float angle, float fadeAngle)
{
    setAngle(angle, fadeAngle);
    setAxis(axis);
}

ConeSector::ConeSector(const ConeSector& other, const osg::CopyOp& copyop)
    : Sector(other, copyop), _axis(other._axis), _cosAngle(other._cosAngle), _cosAngleFade(other._cosAngleFade)
{}

void ConeSector::setAxis(const osg::Vec3& axis)
{
    _axis = axis;
    _axis.normalize();
}

const osg::Vec3& ConeSector::getAxis() const { return _axis; }

void ConeSector::setAngle(float angle, float fadeAngle)
{
    _cosAngle = cosineOf(angle);
    _cosAngleFade = cosineOf(double(angle) + fadeAngle);
}

float ConeSector::getAngle() const { return static_cast<float>(angleOf(_cosAngle)); }

float ConeSector::getFadeAngle() const { return static_cast<float>(angleOf(_cosAngleFade) - angleOf(_cosAngle)); }

float ConeSector::operator()(const osg::Vec3& eyeLocal) const
{
    return shareInCone(eyeLocal * _axis, eyeLocal.length(), _cosAngle, _cosAngleFade);
}

DirectionalSector::DirectionalSector(const osg::Vec3& direction, float horizLobeAngle, float vertLobeAngle,
                                     float lobeRollAngle, float fadeAngle)
    : _direction(direction), _rollAngle(lobeRollAngle), _cosHorizAngle(cosineOf(horizLobeAngle / 2)),
      _cosVertAngle(cosineOf(vertLobeAngle / 2))
{
    computeMatrix();
    setFadeAngle(fadeAngle);
}

DirectionalSector::DirectionalSector(const DirectionalSector& other, const osg::CopyOp& copyop)
    : Sector(other, copyop), _direction(other._direction), _rollAngle(other._rollAngle),
      _cosHorizAngle(other._cosHorizAngle), _cosVertAngle(other._cosVertAngle),
      _cosHorizFadeAngle(other._cosHorizFadeAngle), _cosVertFadeAngle(other._cosVertFadeAngle)
{
    computeMatrix();
}

void DirectionalSector::computeMatrix()
{
    const double bearing = std::atan2(_direction.x(), _direction.y());
    const double elevation = std::atan2(_direction.z(), std::hypot(_direction.x(), _direction.y()));
    _local_to_LP.makeRotate(_rollAngle, osg::Y_AXIS, elevation, osg::X_AXIS, -bearing, osg::Z_AXIS);
}

void DirectionalSector::setDirection(const osg::Vec3& direction)
{
    _direction = direction;
    computeMatrix();
}

const osg::Vec3& DirectionalSector::getDirection() const { return _direction; }

void DirectionalSector::setLobeRollAngle(float angle)
{
    _rollAngle = angle;
    computeMatrix();
}

float DirectionalSector::getLobeRollAngle() const { return _rollAngle; }

void DirectionalSector::setHorizLobeAngle(float angle)
{
    const float fade = getFadeAngle();
    _cosHorizAngle = cosineOf(angle / 2);
    setFadeAngle(fade);
}

float DirectionalSector::getHorizLobeAngle() const { return static_cast<float>(2 * angleOf(_cosHorizAngle)); }

void DirectionalSector::setVertLobeAngle(float angle)
{
    const float fade = getFadeAngle();
    _cosVertAngle = cosineOf(angle / 2);
    setFadeAngle(fade);
}

float DirectionalSector::getVertLobeAngle() const { return static_cast<float>(2 * angleOf(_cosVertAngle)); }

void DirectionalSector::setFadeAngle(float angle)
{
    _cosHorizFadeAngle = cosineOf(angleOf(_cosHorizAngle) + angle);
    _cosVertFadeAngle = cosineOf(angleOf(_cosVertAngle) + angle);
}

float DirectionalSector::getFadeAngle() const
{
    const double horizontal = angleOf(_cosHorizFadeAngle) - angleOf(_cosHorizAngle);
    const double vertical = angleOf(_cosVertFadeAngle) - angleOf(_cosVertAngle);
    // A rim that reaches the back has been cut short.
    return static_cast<float>(_cosHorizFadeAngle > -1 ? horizontal : std::max(horizontal, vertical));
}

float DirectionalSector::operator()(const osg::Vec3& eyeLocal) const
{
    const osg::Vec3 eye = osg::Matrix::transform3x3(_local_to_LP, eyeLocal);
    const float vertical = shareInCone(eye.y(), std::hypot(eye.y(), eye.z()), _cosVertAngle, _cosVertFadeAngle);
    // A vertical lobe of more than half a turn passes overhead, and is as wide behind as in front.
    const float ahead = std::abs(eye.y());
    return vertical * shareInCone(ahead, std::hypot(eye.x(), eye.y()), _cosHorizAngle, _cosHorizFadeAngle);
}
} // namespace osgSim
