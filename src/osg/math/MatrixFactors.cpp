#include "MatrixAlgebra.h"

#include <algorithm>
#include <array>

namespace osg::algebra
{

namespace
{

using Basis = std::array<Vec3d, 3>;

void turnPair(Vec3d& first, Vec3d& second, double cosine, double sine)
{
    const Vec3d turned = first * cosine + second * sine;
    second = second * cosine - first * sine;
    first = turned;
}

/// Hestenes' one-sided Jacobi method: turns pairs of rows until all are perpendicular, and returns the whole turn.
/// Each step is at most 45 degrees, so the scales stay on the axes that they are nearest to.
Basis makeRowsPerpendicular(Basis& rows, double tolerance)
{
    Basis turn{Vec3d(1, 0, 0), Vec3d(0, 1, 0), Vec3d(0, 0, 1)};
    constexpr int maxSteps = 60;
    for (int step = 0, settledPairs = 0; step < maxSteps && settledPairs < 3; ++step)
    {
        const int i = step % 3, j = (step + 1) % 3;
        const double overlap = rows[i] * rows[j];
        ++settledPairs;
        if (!(std::abs(overlap) > tolerance * rows[i].length() * rows[j].length())) continue;

        const double gap = rows[i].length2() - rows[j].length2();
        const double angle = std::atan2(2 * overlap * sign(gap), std::abs(gap)) / 2;
        const double cosine = std::cos(angle), sine = std::sin(angle);
        turnPair(rows[i], rows[j], cosine, sine);
        turnPair(turn[i], turn[j], cosine, sine);
        settledPairs = 0;
    }
    return turn;
}

/// A flattening matrix says nothing about where its lost axes go, so they are chosen to make a rotation.
void completeLostAxes(Basis& directions, const Basis& sources, const Vec3d& scale)
{
    std::array<int, 3> order{0, 1, 2};
    std::ranges::sort(order, [&](int a, int b) { return scale[a] > scale[b]; });
    const auto [longest, middle, shortest] = order;
    const double negligible = scale[longest] * 1e-14;

    if (scale[middle] <= negligible)
    {
        Quat turn;
        turn.makeRotate(sources[longest], directions[longest]);
        for (int i = 0; i < 3; ++i) directions[i] = turn * sources[i];
    }
    else if (scale[shortest] <= negligible)
    {
        directions[shortest] = directions[(shortest + 1) % 3] ^ directions[(shortest + 2) % 3];
    }
}

/// Of a rotation's two quaternions, the one with a positive w, unless it turns by more than 120 degrees.
Quat usualRotationOf(const Matrixd& matrix)
{
    const Quat turn = rotationOf(matrix);
    return turn.w() <= -0.5 ? -turn : turn;
}

} // namespace

Quat rotationOf(const Matrixd& m)
{
    // Row i is the quaternion times four times its own component i. The largest of those gives the most digits.
    const double xy = m(0, 1) + m(1, 0), xz = m(0, 2) + m(2, 0), yz = m(1, 2) + m(2, 1);
    const double wx = m(1, 2) - m(2, 1), wy = m(2, 0) - m(0, 2), wz = m(0, 1) - m(1, 0);
    const double trace = m(0, 0) + m(1, 1) + m(2, 2);
    const Quat multiples[4] = {{1 + 2 * m(0, 0) - trace, xy, xz, wx},
                               {xy, 1 + 2 * m(1, 1) - trace, yz, wy},
                               {xz, yz, 1 + 2 * m(2, 2) - trace, wz},
                               {wx, wy, wz, 1 + trace}};
    int best = 3;
    for (int i = 0; i < 3; ++i)
        if (multiples[i][i] > multiples[best][best]) best = i;
    return multiples[best] / (2 * std::sqrt(multiples[best][best]));
}

LinearFactors factorLinearPart(const Matrixd& matrix, double tolerance)
{
    Basis directions{rowOf(matrix, 0), rowOf(matrix, 1), rowOf(matrix, 2)};
    const Basis sources = makeRowsPerpendicular(directions, tolerance);

    Vec3d scale;
    for (int i = 0; i < 3; ++i) scale[i] = directions[i].normalize();
    completeLostAxes(directions, sources, scale);

    if ((directions[0] ^ directions[1]) * directions[2] < 0)
    {
        scale = -scale;
        for (Vec3d& direction : directions) direction = -direction;
    }

    const Matrixd rotation =
        fromColumns(sources[0], sources[1], sources[2]) * fromRows(directions[0], directions[1], directions[2]);

    return {scale, usualRotationOf(fromRows(sources[0], sources[1], sources[2])), usualRotationOf(rotation)};
}

} // namespace osg::algebra
