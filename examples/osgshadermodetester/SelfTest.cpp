#include "SelfTest.h"

#include <algorithm>
#include <iostream>

namespace tester
{
namespace
{
constexpr int paneSize = 96;

/// OpenGL leaves rounding to the driver, and a rounded value may fall on the other side of a test or an edge.
constexpr int levelsAllowed = 3, strayPixelsAllowed = 8;

using Pixels = std::vector<osg::Vec4ub>;

int countDifferences(const Pixels& a, const Pixels& b)
{
    int count = 0;
    for (std::size_t i = 0; i < a.size(); ++i)
    {
        int largest = 0;
        for (int channel = 0; channel < 4; ++channel)
            largest = std::max(largest, std::abs(a[i][channel] - b[i][channel]));
        count += largest > levelsAllowed;
    }
    return count;
}

Pixels readPane(int index)
{
    Pixels pixels(paneSize * paneSize);
    glReadPixels(index * paneSize, 0, paneSize, paneSize, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    return pixels;
}

std::vector<osg::Vec4> valuesToTry(const Parameter& parameter)
{
    std::vector<osg::Vec4> values;
    for (const Tweaker::Choice& choice : parameter.getChoices()) values.emplace_back(choice.value, 0, 0, 0);
    if (!values.empty()) return values;

    values.push_back(parameter.getValue());
    const Tweaker::Range& range = parameter.getRange();
    for (unsigned part = 0; part < parameter.getNumParts(); ++part)
        for (const float end : {range.minimum, range.maximum}) values.emplace_back(parameter.getValue())[part] = end;
    return values;
}

/// Sets whatever the parameter depends on.
void activate(Parameter& parameter)
{
    for (const Parameter::Condition& condition : parameter.getConditions())
    {
        activate(*condition.parameter);
        if (!condition.holds()) condition.parameter->setValue({float(condition.values.front()), 0, 0, 0});
    }
}

class SelfTest
{
public:
    SelfTest(osgViewer::Viewer& viewer, Tweaker& tweaker) : _viewer(viewer), _tweaker(tweaker)
    {
        for (unsigned i = 0; i < tweaker.getNumParameters(); ++i) _starts.push_back(tweaker.getParameter(i).getValue());
    }

    void check(Parameter& parameter)
    {
        activate(parameter);
        Pixels first;
        bool hasEffect = false;
        for (const osg::Vec4& value : valuesToTry(parameter))
        {
            parameter.setValue(value);
            drawAndCompare(parameter);
            const Pixels picture = readPane(0);
            if (first.empty()) first = picture;
            hasEffect = hasEffect || countDifferences(first, picture) > strayPixelsAllowed;
        }
        // Two pictures that ignore a parameter would agree and prove nothing.
        if (!hasEffect) fail(parameter) << "no value changes the picture\n";
        restore();
    }

    /// This also shows that the views really have different back ends.
    void checkLeftOnly(Parameter& generation, Parameter& debugView)
    {
        for (std::size_t view = 1; view < debugView.getChoices().size(); ++view)
        {
            debugView.step(0, 1);
            if (drawAndCountDifferences() <= strayPixelsAllowed) fail(debugView) << "the views do not differ\n";
        }
        generation.step(0, 1);
        drawAndCompare(generation);
        restore();
    }

    int comparisons = 0, failures = 0;

private:
    int drawAndCountDifferences()
    {
        _viewer.frame();
        _viewer.getCamera()->getGraphicsContext()->makeCurrent();
        ++comparisons;
        return countDifferences(readPane(0), readPane(1));
    }

    void drawAndCompare(const Parameter& parameter)
    {
        if (const int count = drawAndCountDifferences(); count > strayPixelsAllowed)
            fail(parameter) << "the views differ in " << count << " pixels\n";
    }

    std::ostream& fail(const Parameter& parameter)
    {
        ++failures;
        std::cerr << parameter.getName() << " =";
        for (unsigned part = 0; part < parameter.getNumParts(); ++part) std::cerr << ' ' << parameter.format(part);
        return std::cerr << ": ";
    }

    void restore()
    {
        for (unsigned i = 0; i < _starts.size(); ++i)
            if (Parameter& parameter = _tweaker.getParameter(i); parameter.getValue() != _starts[i])
                parameter.setValue(_starts[i]);
    }

    osgViewer::Viewer& _viewer;
    Tweaker& _tweaker;
    std::vector<osg::Vec4> _starts;
};

bool moveOffScreen(osgViewer::Viewer& viewer)
{
    const osg::ref_ptr<osg::GraphicsContext::Traits> traits =
        new osg::GraphicsContext::Traits(osg::DisplaySettings::instance().get());
    traits->pbuffer = true;
    traits->width = 2 * paneSize;
    traits->height = paneSize;
    traits->alpha = 8;
    traits->sampleBuffers = traits->samples = 0;
    const osg::ref_ptr<osg::GraphicsContext> context = osg::GraphicsContext::createGraphicsContext(traits.get());
    if (!context) return false;

    osg::Camera& camera = *viewer.getCamera();
    camera.setGraphicsContext(context);
    camera.setViewport(0, 0, traits->width, traits->height);
    camera.setProjectionMatrixAsPerspective(26, 2, 1, 10);
    viewer.realize();
    return viewer.isRealized();
}
} // namespace

bool runSelfTest(osgViewer::Viewer& viewer, Tweaker& tweaker, Parameter& generation, Parameter& debugView)
{
    if (!moveOffScreen(viewer)) return false;

    SelfTest test(viewer, tweaker);
    test.checkLeftOnly(generation, debugView);
    for (unsigned i = 0; i < tweaker.getNumParameters(); ++i)
        if (Parameter& next = tweaker.getParameter(i); &next != &generation && &next != &debugView) test.check(next);
    std::cout << tweaker.getNumParameters() << " parameters, " << test.comparisons << " comparisons, " << test.failures
              << " failures" << std::endl;
    return test.failures == 0;
}

} // namespace tester
