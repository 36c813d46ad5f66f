// The layout of the statistics.
#include <osgViewer/ViewerEventHandlers>

#include "StatsTables.h"

#include <osg/GLExtensions>

namespace osgViewer
{
namespace
{

/// A part of a frame that the viewer times.
struct TimedPhase
{
    const char* label;
    std::string attribute; ///< how the names of its attributes begin
    osg::Vec4 color;
};

const TimedPhase viewerPhases[] = {{"Event", "Event traversal", {0, 1, 0.5f, 1}},
                                   {"Update", "Update traversal", {0, 1, 0, 1}}};
const TimedPhase cameraPhases[] = {{"Cull", "Cull traversal", {0, 1, 1, 1}},
                                   {"Draw", "Draw traversal", {1, 1, 0, 1}},
                                   {"GPU", "GPU draw", {1, 0.5f, 0, 1}}};

std::span<const TimedPhase> phasesOfCamera(bool withGpu) { return {cameraPhases, withGpu ? 3u : 2u}; }

bool mayTimeGpu(const osg::Camera& camera)
{
    const osg::State* state = camera.getGraphicsContext() ? camera.getGraphicsContext()->getState() : nullptr;
    const osg::GLExtensions* gl = state ? osg::GLExtensions::Get(state->getContextID(), false) : nullptr;
    return !gl || (gl->isARBTimerQuerySupported && !gl->isEsProfile);
}

hud::Reading::Kind kindOfReading(bool average, bool inInverseSpace)
{
    return !average ? hud::Reading::Newest : inInverseSpace ? hud::Reading::MeanOfRate : hud::Reading::Mean;
}

/// Adds "LABEL: NUMBER", or the label alone if the reading has no name.
void addLabelledNumber(osg::Geode& page, const hud::Lettering& lettering, const osg::Vec3& position,
                       const osg::Vec4& color, const std::string& label, const hud::Reading& reading, double factor)
{
    const std::string words = reading.name.empty() ? label : label + ':';
    page.addDrawable(lettering.write(words, position, color));
    if (reading.name.empty()) return;
    const osg::Vec3 after(lettering.widthOf(words) + lettering.size() / 3, 0, 0);
    const osg::ref_ptr<osgText::Text> number = lettering.write("", position + after, color);
    hud::showNumber(*number, reading, factor);
    page.addDrawable(number);
}

/// Upright lines at equal steps, each as high as the function says.
template<class Height>
osg::Geometry* makeComb(const osg::Vec3& start, double step, unsigned int count, const osg::Vec4& color, Height height)
{
    std::vector<osg::Vec3> ends;
    for (unsigned int i = 0; i < count; ++i)
        for (const float y : {0.0f, height(i)}) ends.push_back(start + osg::Vec3(float(i * step), y, 0));
    return hud::makeShape(GL_LINES, ends, color).release();
}

} // namespace

/// Writes the pages from the top of the screen downwards.
class StatsHandler::Pages
{
public:
    Pages(StatsHandler& handler, ViewerBase& viewer)
        : _handler(handler), _viewer(viewer), _stats(viewer.getViewerStats()),
          _lettering(handler._font, handler._characterSize),
          _pen(handler._leftPos, handler._statsHeight - 1.2f * handler._characterSize, 0)
    {
        handler.collectWhichCamerasToRenderStatsFor(&viewer, _cameras);
    }

    void addAll()
    {
        addLabelledNumber(addPage(_handler._frameRateChildNum), _lettering, nextLine(), hud::white, "Frame rate",
                          {_stats, "Frame rate", hud::Reading::MeanOfRate}, 1);

        _handler._statsGeode = &addPage(_handler._viewerChildNum);
        _handler._threadingModelText = _lettering.write("", nextLine(), hud::white);
        _handler._statsGeode->addDrawable(_handler._threadingModelText);
        addTimeLines(*_handler._statsGeode);
        addGraph(*_handler._statsGeode);
        addTables();
    }

    static void addPhase(StatsHandler& handler, osg::Vec3& pen, osg::Stats* viewerStats, osg::Stats* stats,
                         const TimedPhase& phase)
    {
        const osg::Vec4 barColor = osg::componentMultiply(phase.color, osg::Vec4(1, 1, 1, 0.6f));
        handler.createTimeStatsLine(phase.label, pen, phase.color, barColor, viewerStats, stats,
                                    phase.attribute + " time taken", 1000, true, false, phase.attribute + " begin time",
                                    phase.attribute + " end time");
        pen.y() -= handler._characterSize * handler._lineHeight;
    }

    static hud::TimeAxis timeAxis(const StatsHandler& handler, const osg::Stats* viewerStats)
    {
        return {viewerStats, handler._numBlocks, handler._blockMultiplier, handler._startBlocks,
                handler._statsWidth - handler._leftPos};
    }

private:
    static constexpr float margin = 5;

    osg::Geode& addPage(unsigned int& index)
    {
        auto* page = new osg::Geode;
        index = _handler._switch->getNumChildren();
        _handler._switch->addChild(page, false);
        return *page;
    }

    osg::Vec3 nextLine()
    {
        return std::exchange(_pen, _pen - osg::Vec3(0, _handler._characterSize * _handler._lineHeight, 0));
    }

    /// A panel across the page, down from that height.
    osg::Geometry* makeBand(float top, float height)
    {
        osg::Vec4 color = hud::panelColor;
        const float left = _handler._leftPos - margin;
        return _handler.createBackgroundRectangle({left, top, 0}, _handler._statsWidth - 2 * left, height, color);
    }

    void makeRoomForLabels()
    {
        std::string labels = "Update: 000.00";
        for (const UserStatsLine& line : _handler._userStatsLines) labels += '\n' + line.label + ": 000.00";
        _handler._startBlocks = std::max(_handler._startBlocks, _pen.x() + _lettering.widthOf(labels) + margin);
    }

    void addTimeLines(osg::Geode& page)
    {
        makeRoomForLabels();
        const float top = _pen.y() + _lettering.size();
        for (const UserStatsLine& line : _handler._userStatsLines)
            _handler.createTimeStatsLine(line.label, nextLine(), line.textColor, line.barColor, _stats, _stats,
                                         line.timeTakenName, line.multiplier, line.average, line.averageInInverseSpace,
                                         line.beginTimeName, line.endTimeName);
        for (const TimedPhase& phase : viewerPhases) addPhase(_handler, _pen, _stats, _stats, phase);
        for (osg::Camera* camera : _cameras) _handler.createCameraTimeStats(_pen, mayTimeGpu(*camera), _stats, camera);

        const hud::TimeAxis axis = timeAxis(_handler, _stats);
        const osg::Vec3 foot(axis.left, _pen.y() + _lettering.size() / 2, 0);
        const osg::Vec4 faint(1, 1, 1, 0.5f);
        const double milliseconds = (axis.right - axis.left) * 1000 / axis.unitsPerSecond;
        page.addDrawable(_handler.createTick(foot, margin, faint, unsigned(std::clamp(milliseconds, 0.0, 1000.0))));
        osg::Geometry* markers = _handler.createFrameMarkers(foot, top - foot.y(), faint, axis.frames);
        hud::showIntervals(*markers, axis, _stats, "Reference time", "Reference time");
        page.addDrawable(markers);
        page.insertChild(0, makeBand(top, top - foot.y()));
        _pen.y() = foot.y() - margin;
    }

    void addGraph(osg::Geode& page)
    {
        const float height = 5 * _lettering.size();
        page.addDrawable(makeBand(_pen.y(), height + 2 * margin));
        const osg::BoundingBox box(_pen - osg::Vec3(0, height + margin, 0),
                                   {_handler._statsWidth - _pen.x(), _pen.y() - margin, 0});
        const auto plot = [&](const hud::Reading& reading, double highest, const osg::Vec4& color) {
            page.addDrawable(hud::makeCurve(reading, _stats, highest, box, color));
        };
        const auto plotPhases = [&](const osg::Stats* stats, std::span<const TimedPhase> phases) {
            for (const TimedPhase& phase : phases)
                plot({stats, phase.attribute + " time taken"}, 1 / 60.0, phase.color);
        };

        plot({_stats, "Frame rate", hud::Reading::MeanOfRate}, 100, hud::white);
        plotPhases(_stats, viewerPhases);
        for (const osg::Camera* camera : _cameras) plotPhases(camera->getStats(), phasesOfCamera(mayTimeGpu(*camera)));
        for (const UserStatsLine& line : _handler._userStatsLines)
            plot({_stats, line.timeTakenName, kindOfReading(line.average, line.averageInInverseSpace)}, line.maxValue,
                 line.textColor);
        _pen.y() -= height + 3 * margin;
    }

    void addTables()
    {
        osg::Geode& cameraPage = addPage(_handler._cameraSceneChildNum);
        _pen.x() -= margin;
        _pen.x() += hud::cameraTable(_cameras).addTo(cameraPage, _lettering, _pen).x() + margin;
        _pen.y() -= hud::compositionTable(_cameras).addTo(cameraPage, _lettering, _pen).y() + margin;

        ViewerBase::Views views;
        _viewer.getViews(views);
        hud::sceneTable(views).addTo(addPage(_handler._viewerSceneChildNum), _lettering, _pen);
    }

    StatsHandler& _handler;
    ViewerBase& _viewer;
    osg::Stats* _stats;
    ViewerBase::Cameras _cameras;
    hud::Lettering _lettering;
    osg::Vec3 _pen;
};

void StatsHandler::setUpScene(ViewerBase* viewer)
{
    if (_switch) _camera->removeChild(_switch);
    _switch = new osg::Switch;
    _camera->addChild(_switch);
    if (viewer) Pages(*this, *viewer).addAll();
}

void StatsHandler::createTimeStatsLine(const std::string& lineLabel, osg::Vec3 pos, const osg::Vec4& textColor,
                                       const osg::Vec4& barColor, osg::Stats* viewerStats, osg::Stats* stats,
                                       const std::string& timeTakenName, float multiplier, bool average,
                                       bool averageInInverseSpace, const std::string& beginTimeName,
                                       const std::string& endTimeName)
{
    if (!_statsGeode) _statsGeode = new osg::Geode;
    addLabelledNumber(*_statsGeode, hud::Lettering(_font, _characterSize), pos, textColor, lineLabel,
                      {stats, timeTakenName, kindOfReading(average, averageInInverseSpace)}, multiplier);
    if (!stats || beginTimeName.empty() || endTimeName.empty()) return;

    osg::Geometry* bars = createGeometry({_startBlocks, pos.y(), 0}, 0.8f * _characterSize, barColor, _numBlocks);
    hud::showIntervals(*bars, Pages::timeAxis(*this, viewerStats), stats, beginTimeName, endTimeName);
    _statsGeode->addDrawable(bars);
}

void StatsHandler::createCameraTimeStats(osg::Vec3& pos, bool acquireGPUStats, osg::Stats* viewerStats,
                                         osg::Camera* camera)
{
    if (!camera || !camera->getStats()) return;
    for (const TimedPhase& phase : phasesOfCamera(acquireGPUStats))
        Pages::addPhase(*this, pos, viewerStats, camera->getStats(), phase);
}

osg::Geometry* StatsHandler::createBackgroundRectangle(const osg::Vec3& pos, float width, float height,
                                                       osg::Vec4& color)
{
    return hud::makePanel(pos, width, height, color).release();
}

osg::Geometry* StatsHandler::createGeometry(const osg::Vec3& pos, float height, const osg::Vec4& colour,
                                            unsigned int numBlocks)
{
    std::vector<osg::Vec3> corners;
    for (unsigned int i = 0; i < numBlocks; ++i)
        for (const osg::Vec2& corner : {osg::Vec2(0, 1), {0, 0}, {0.5f, 0}, {0.5f, 1}})
            corners.push_back(pos + osg::Vec3(float(i) + corner.x(), corner.y(), 0) * height);
    return hud::makeShape(GL_QUADS, corners, colour).release();
}

osg::Geometry* StatsHandler::createFrameMarkers(const osg::Vec3& pos, float height, const osg::Vec4& colour,
                                                unsigned int numBlocks)
{
    return makeComb(pos, _blockMultiplier / 100, numBlocks, colour, [=](unsigned int) { return height; });
}

osg::Geometry* StatsHandler::createTick(const osg::Vec3& pos, float height, const osg::Vec4& colour,
                                        unsigned int numTicks)
{
    return makeComb(pos, _blockMultiplier / 1000, numTicks, colour,
                    [=](unsigned int i) { return i % 10 == 0 ? 2 * height : height; });
}

} // namespace osgViewer
