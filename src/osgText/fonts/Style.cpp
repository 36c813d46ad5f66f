#include <osgText/Style>

#include <algorithm>
#include <ostream>

namespace osgText
{
namespace
{
/// Completes a profile from its front half.
void mirrorProfile(Bevel::Vertices& profile)
{
    for (std::size_t i = profile.size(); i-- > 0;)
        if (const osg::Vec2 point = profile[i]; point.x() < 0.5f) profile.emplace_back(1 - point.x(), point.y());
}

/// A quarter of an ellipse from (0, start) to (width, 1).
void appendArc(Bevel::Vertices& profile, float width, float start, unsigned int steps)
{
    steps = std::max(steps, 1u);
    width = std::clamp(width, 0.0f, 0.5f);
    for (unsigned int i = 0; i < steps; ++i)
    {
        const float angle = osg::PI_2f * i / steps;
        profile.emplace_back(width * (1 - std::cos(angle)), start + (1 - start) * std::sin(angle));
    }
    profile.emplace_back(width, 1);
}
} // namespace

Bevel::Bevel() { flatBevel(); }

Bevel::Bevel(const Bevel& other, const osg::CopyOp& copyop)
    : Object(other, copyop), _smoothConcaveJunctions(other._smoothConcaveJunctions), _thickness(other._thickness),
      _vertices(other._vertices)
{}

bool Bevel::operator==(const Bevel& other) const
{
    return _smoothConcaveJunctions == other._smoothConcaveJunctions && _thickness == other._thickness &&
           _vertices == other._vertices;
}

void Bevel::flatBevel(float width) { roundedBevel(width, 1); }

void Bevel::roundedBevel(float width, unsigned int numSteps)
{
    _vertices.clear();
    appendArc(_vertices, width, 0, numSteps);
    mirrorProfile(_vertices);
}

void Bevel::roundedBevel2(float width, unsigned int numSteps)
{
    _vertices.assign(1, osg::Vec2());
    appendArc(_vertices, width, 0.1f, numSteps);
    mirrorProfile(_vertices);
}

void Bevel::print(std::ostream& out)
{
    for (const osg::Vec2& point : _vertices) out << point.x() << ' ' << point.y() << '\n';
}

Style::Style() = default;

Style::Style(const Style& other, const osg::CopyOp& copyop)
    : Object(other, copyop), _bevel(static_cast<Bevel*>(copyop(other._bevel.get()))), _widthRatio(other._widthRatio),
      _thicknessRatio(other._thicknessRatio), _outlineRatio(other._outlineRatio), _sampleDensity(other._sampleDensity)
{}

osg::ref_ptr<Style>& Style::getDefaultStyle()
{
    static osg::ref_ptr<Style> style = new Style;
    return style;
}

bool Style::operator==(const Style& other) const
{
    const bool sameBevel = _bevel && other._bevel ? *_bevel == *other._bevel : _bevel == other._bevel;
    return sameBevel && _widthRatio == other._widthRatio && _thicknessRatio == other._thicknessRatio &&
           _outlineRatio == other._outlineRatio && _sampleDensity == other._sampleDensity;
}
} // namespace osgText
