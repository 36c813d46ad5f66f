#include <osg/CullSettings>

#include <algorithm>
#include <cmath>

namespace osg
{
namespace
{

constexpr double leastDepthSpan = 1e-6;
constexpr double depthMargin = 0.02;

bool isParallelProjection(const Matrixd& projection)
{
    return std::max({std::abs(projection(0, 3)), std::abs(projection(1, 3)), std::abs(projection(2, 3))}) < 1e-6;
}

/// Rescales and shifts clip z alone, which keeps any skew, and the direction of a reversed depth range.
bool mapDepthsToClipRange(Matrixd& projection, double nearest, double farthest)
{
    const auto deviceDepth = [&](double depth) {
        return (projection(3, 2) - depth * projection(2, 2)) / (projection(3, 3) - depth * projection(2, 3));
    };
    const double front = deviceDepth(nearest), back = deviceDepth(farthest);
    const double middle = (front + back) / 2, halfSpan = std::abs(back - front) / 2;
    if (!std::isnormal(halfSpan)) return false;

    for (int row = 0; row < 4; ++row)
        projection(row, 2) = (projection(row, 2) - middle * projection(row, 3)) / halfSpan;
    return true;
}

} // namespace

bool fitProjectionToDepths(Matrixd& projection, double& znear, double& zfar, double nearFarRatio)
{
    double nearest = znear, farthest = zfar;
    const double span = farthest - nearest;
    if (!std::isfinite(span) || span < -leastDepthSpan) return false;
    if (span < leastDepthSpan)
    {
        nearest += span / 2 - leastDepthSpan;
        farthest = nearest + 2 * leastDepthSpan;
    }

    if (isParallelProjection(projection))
    {
        const double margin = std::max(1.0, depthMargin * span);
        nearest -= margin;
        farthest += margin;
        projection(2, 2) = 2 / (nearest - farthest);
        projection(3, 2) = (nearest + farthest) / (nearest - farthest);
    }
    else
    {
        nearest = std::max(nearest * (1 - depthMargin), farthest * nearFarRatio);
        farthest *= 1 + depthMargin;
        if (!mapDepthsToClipRange(projection, nearest, farthest)) return false;
    }
    znear = nearest;
    zfar = farthest;
    return true;
}

} // namespace osg
