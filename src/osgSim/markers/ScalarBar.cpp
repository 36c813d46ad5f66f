#include <osgSim/ScalarBar>

#include <osg/Geometry>
#include <osg/Material>
#include <osg/PolygonOffset>
#ifdef OSG_HAVE_TEXT
#include <osgText/Text>
#endif

#include <algorithm>
#include <charconv>

namespace osgSim
{
namespace
{
/// Makes the drawables of a bar. Places are given along it, from 0 to 1, and across it in model units.
class BarLayout
{
public:
    explicit BarLayout(const ScalarBar& bar)
        : _bar(bar), _text(bar.getTextProperties()), _isHorizontal(bar.getOrientation() == ScalarBar::HORIZONTAL),
          _thickness(bar.getWidth() * bar.getAspectRatio()),
          _letterSize(_text._characterSize != 0 ? _text._characterSize : 0.03f * bar.getWidth()),
          _numLabels(std::clamp<int>(bar.getNumLabels(), 0, ScalarBar::MAX_LABELS))
    {}

    osg::ref_ptr<osg::Geometry> bands() const
    {
        const osg::ref_ptr<osg::Vec3Array> corners = new osg::Vec3Array;
        const osg::ref_ptr<osg::Vec4Array> colors = new osg::Vec4Array;
        const int count = std::clamp<int>(_bar.getNumColors(), 0, ScalarBar::MAX_COLORS);
        for (int i = 0; i < count; ++i)
        {
            const float start = float(i) / float(count), end = float(i + 1) / float(count);
            for (const osg::Vec3& corner : {at(start, 0), at(start, _thickness), at(end, _thickness), at(end, 0)})
                corners->push_back(corner);
            colors->resize(corners->size(), _bar.getScalarsToColors()->getColor(scalarAt((start + end) / 2)));
        }
        osg::ref_ptr<osg::Geometry> geometry = flatGeometry(GL_QUADS, *corners);
        geometry->setColorArray(colors.get(), osg::Array::BIND_PER_VERTEX);
        // Keeps the bands behind the frame.
        geometry->getOrCreateStateSet()->setAttributeAndModes(new osg::PolygonOffset(1, 1),
                                                              osg::StateAttribute::ON | osg::StateAttribute::OVERRIDE);
        return geometry;
    }

    osg::ref_ptr<osg::Geometry> frameAndTicks() const
    {
        const osg::ref_ptr<osg::Vec3Array> ends = new osg::Vec3Array;
        const osg::Vec3 corners[] = {at(0, 0), at(0, _thickness), at(1, _thickness), at(1, 0)};
        for (const int corner : {0, 1, 1, 2, 2, 3, 3, 0}) ends->push_back(corners[corner]);
        for (int i = 0; i < _numLabels; ++i)
            for (const float share : {0.0f, 1.0f}) ends->push_back(onTick(i, share));

        osg::ref_ptr<osg::Geometry> geometry = flatGeometry(GL_LINES, *ends);
        // The material serves when the bar is lit, and the array when it is not.
        geometry->setColorArray(new osg::Vec4Array(1, &_text._color), osg::Array::BIND_OVERALL);
        const osg::ref_ptr<osg::Material> ink = new osg::Material;
        ink->setDiffuse(osg::Material::FRONT, _text._color);
        geometry->getOrCreateStateSet()->setAttribute(ink);
        return geometry;
    }

#ifdef OSG_HAVE_TEXT
    void addLettering(osg::Geode& geode, ScalarBar::ScalarPrinter* printer) const
    {
        using osgText::Text;
        const osg::ref_ptr<osgText::Font> font = osgText::readRefFontFile(_text._fontFile);
        const auto add = [&](const std::string& words, const osg::Vec3& place, Text::AlignmentType ifVertical) {
            const osg::ref_ptr<Text> text = new Text;
            text->setFont(font);
            text->setFontResolution(_text._fontResolution.first, _text._fontResolution.second);
            text->setCharacterSize(_letterSize);
            text->setColor(_text._color);
            text->setAlignment(_isHorizontal ? Text::CENTER_BASE_LINE : ifVertical);
            text->setPosition(place);
            text->setText(words);
            geode.addDrawable(text);
        };
        for (int i = 0; printer && i < _numLabels; ++i)
            add(printer->printScalar(scalarAt(placeOfLabel(i))), onTick(i, 1), Text::LEFT_CENTER);
        if (!_bar.getTitle().empty()) add(_bar.getTitle(), placeOfTitle(), Text::CENTER_BOTTOM);
    }
#endif

private:
    static osg::ref_ptr<osg::Geometry> flatGeometry(GLenum mode, osg::Vec3Array& vertices)
    {
        osg::ref_ptr<osg::Geometry> geometry = new osg::Geometry;
        geometry->setVertexArray(&vertices);
        geometry->setNormalArray(new osg::Vec3Array(1, &osg::Z_AXIS), osg::Array::BIND_OVERALL);
        geometry->addPrimitiveSet(new osg::DrawArrays(mode, 0, static_cast<GLsizei>(vertices.size())));
        return geometry;
    }

    osg::Vec3 at(float along, float across) const
    {
        const float length = along * _bar.getWidth();
        return _bar.getPosition() + (_isHorizontal ? osg::Vec3(length, across, 0) : osg::Vec3(-across, length, 0));
    }

    float scalarAt(float along) const
    {
        return std::lerp(_bar.getScalarsToColors()->getMin(), _bar.getScalarsToColors()->getMax(), along);
    }

    float placeOfLabel(int i) const { return _numLabels > 1 ? float(i) / float(_numLabels - 1) : 0.5f; }

    float tickLength() const { return 0.3f * _letterSize; }

    /// Ticks point up from a horizontal bar, and to the right from a vertical one.
    osg::Vec3 onTick(int i, float share) const
    {
        return at(placeOfLabel(i), _isHorizontal ? _thickness + share * tickLength() : -share * tickLength());
    }

    osg::Vec3 placeOfTitle() const
    {
        if (_isHorizontal) return at(0.5f, _thickness + tickLength() + (_numLabels > 0 ? _letterSize : 0));
        return at(1, _thickness / 2) + osg::Vec3(0, _letterSize / 2, 0);
    }

    const ScalarBar& _bar;
    const ScalarBar::TextProperties& _text;
    bool _isHorizontal;
    float _thickness, _letterSize;
    int _numLabels;
};
} // namespace

std::string ScalarBar::ScalarPrinter::printScalar(float scalar)
{
    char digits[32];
    return {digits, std::to_chars(digits, std::end(digits), scalar, std::chars_format::general, 6).ptr};
}

ScalarBar::ScalarBar() : ScalarBar(256, 11, new ColorRange(0, 1), "Scalar Bar", HORIZONTAL, 0.03f) {}

ScalarBar::ScalarBar(int numColors, int numLabels, ScalarsToColors* stc, const std::string& title,
                     Orientation orientation, float aspectRatio, ScalarPrinter* sp)
    : _numColors(numColors), _numLabels(numLabels), _stc(stc), _title(title), _aspectRatio(aspectRatio),
      _orientation(orientation), _sp(sp)
{
    update();
}

ScalarBar::ScalarBar(const ScalarBar& other, const osg::CopyOp& copyop)
    : osg::Geode(other, copyop), _numColors(other._numColors), _numLabels(other._numLabels), _stc(other._stc),
      _title(other._title), _position(other._position), _width(other._width), _aspectRatio(other._aspectRatio),
      _orientation(other._orientation), _sp(other._sp), _textProperties(other._textProperties)
{}

ScalarBar::~ScalarBar() = default;

void ScalarBar::createDrawables()
{
    removeChildren(0, getNumChildren());
    if (!_stc) return;
    const BarLayout layout(*this);
    addDrawable(layout.bands());
#ifdef OSG_HAVE_TEXT
    layout.addLettering(*this, _sp.get());
#endif
    addDrawable(layout.frameAndTicks());
}

template<class T, class U> void ScalarBar::change(T& setting, const U& value)
{
    setting = value;
    createDrawables();
}

void ScalarBar::setNumColors(int count) { change(_numColors, count); }

int ScalarBar::getNumColors() const { return _numColors; }

void ScalarBar::setNumLabels(int count) { change(_numLabels, count); }

int ScalarBar::getNumLabels() const { return _numLabels; }

void ScalarBar::setScalarsToColors(ScalarsToColors* stc) { change(_stc, stc); }

const ScalarsToColors* ScalarBar::getScalarsToColors() const { return _stc.get(); }

void ScalarBar::setTitle(const std::string& title) { change(_title, title); }

const std::string& ScalarBar::getTitle() const { return _title; }

void ScalarBar::setPosition(const osg::Vec3& position) { change(_position, position); }

void ScalarBar::setWidth(float width) { change(_width, width); }

void ScalarBar::setAspectRatio(float ratio) { change(_aspectRatio, ratio); }

float ScalarBar::getAspectRatio() const { return _aspectRatio; }

void ScalarBar::setOrientation(Orientation orientation) { change(_orientation, orientation); }

ScalarBar::Orientation ScalarBar::getOrientation() const { return _orientation; }

void ScalarBar::setScalarPrinter(ScalarPrinter* printer) { change(_sp, printer); }

const ScalarBar::ScalarPrinter* ScalarBar::getScalarPrinter() const { return _sp.get(); }

void ScalarBar::setTextProperties(const TextProperties& properties) { change(_textProperties, properties); }

const ScalarBar::TextProperties& ScalarBar::getTextProperties() const { return _textProperties; }
} // namespace osgSim
