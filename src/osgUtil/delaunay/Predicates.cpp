// After Shewchuk, "Adaptive Precision Floating-Point Arithmetic and Fast Robust Geometric Predicates" (1997).
// Each determinant is first taken in doubles. Only if rounding may have changed its sign is it taken again exactly.
#include "Predicates.h"

#include <cmath>
#include <vector>

namespace osgUtil::delaunay
{
namespace
{

/// A sum of doubles whose bits do not overlap, from the smallest up, with no zeros. Products of four floats can
/// neither overflow nor underflow in it.
class ExactNumber
{
public:
    explicit ExactNumber(double value) { add(value); }

    int sign() const { return _terms.empty() ? 0 : _terms.back() > 0 ? 1 : -1; }

    friend ExactNumber operator+(ExactNumber a, const ExactNumber& b)
    {
        for (const double term : b._terms) a.add(term);
        return a;
    }

    friend ExactNumber operator-(ExactNumber a, const ExactNumber& b)
    {
        for (const double term : b._terms) a.add(-term);
        return a;
    }

    friend ExactNumber operator*(const ExactNumber& a, const ExactNumber& b)
    {
        ExactNumber product(0);
        for (const double x : a._terms)
            for (const double y : b._terms)
            {
                // Written as fma, so that no compiler can fuse this product into the sums that follow.
                const double rounded = std::fma(x, y, 0.0);
                product.add(std::fma(x, y, -rounded));
                product.add(rounded);
            }
        return product;
    }

private:
    void add(double carry)
    {
        if (carry == 0) return;
        std::size_t kept = 0;
        for (const double term : _terms)
        {
            const double sum = carry + term, termShare = sum - carry;
            const double lost = (carry - (sum - termShare)) + (term - termShare);
            if (lost != 0) _terms[kept++] = lost;
            carry = sum;
        }
        _terms.resize(kept);
        if (carry != 0) _terms.push_back(carry);
    }

    std::vector<double> _terms;
};

/// A rounded result, with the size that it would have had if nothing had cancelled.
struct RoughNumber
{
    double value, size;

    /// The paper's bounds on the error are 3 and 10 times 2^-53 of the size.
    bool hasSureSign() const { return std::abs(value) > 2e-15 * size || size == 0; }
    int sign() const { return (value > 0) - (value < 0); }

    friend RoughNumber operator+(RoughNumber a, RoughNumber b) { return {a.value + b.value, a.size + b.size}; }
    friend RoughNumber operator-(RoughNumber a, RoughNumber b) { return {a.value - b.value, a.size + b.size}; }
    friend RoughNumber operator*(RoughNumber a, RoughNumber b) { return {a.value * b.value, a.size * b.size}; }
};

template<class Number> struct Step
{
    Number x, y;

    Number squared() const { return x * x + y * y; }
    Number operator^(const Step& other) const { return x * other.y - y * other.x; }
};

Step<RoughNumber> roughStep(const osg::Vec3& from, const osg::Vec3& to)
{
    const double x = double(to.x()) - from.x(), y = double(to.y()) - from.y();
    return {{x, std::abs(x)}, {y, std::abs(y)}};
}

Step<ExactNumber> exactStep(const osg::Vec3& from, const osg::Vec3& to)
{
    return {ExactNumber(to.x()) - ExactNumber(from.x()), ExactNumber(to.y()) - ExactNumber(from.y())};
}

template<class Determinant, class... Points>
int signOf(Determinant of, const osg::Vec3& origin, const Points&... points)
{
    const RoughNumber rough = of(roughStep(origin, points)...);
    return rough.hasSureSign() ? rough.sign() : of(exactStep(origin, points)...).sign();
}

} // namespace

int turn(const osg::Vec3& a, const osg::Vec3& b, const osg::Vec3& c)
{
    return signOf([](const auto& p, const auto& q) { return p ^ q; }, a, b, c);
}

bool inCircle(const osg::Vec3& a, const osg::Vec3& b, const osg::Vec3& c, const osg::Vec3& d)
{
    const auto lifted = [](const auto& p, const auto& q, const auto& r) {
        return p.squared() * (q ^ r) + q.squared() * (r ^ p) + r.squared() * (p ^ q);
    };
    return signOf(lifted, d, a, b, c) > 0;
}

} // namespace osgUtil::delaunay
