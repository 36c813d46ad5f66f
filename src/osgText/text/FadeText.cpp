#include <osgText/FadeText>

#include <osg/Callback>
#include <osg/State>

#include <algorithm>
#include <mutex>

namespace osgText
{
namespace
{
/// Where the FadeTexts were last drawn. Drawing notes the places, and the next update judges which overlap.
class Sightings
{
public:
    /// Never destroyed, since a text may outlive every static object.
    static Sightings& instance()
    {
        static auto* sightings = new Sightings;
        return *sightings;
    }

    /// Also guards each text's colours.
    std::mutex mutex;

    /// The box is in normalised device coordinates.
    void note(const osg::View* view, const FadeText& text, const osg::BoundingBox& box)
    {
        _views[view][&text] = {box, Verdict::Pending};
    }

    /// 1 if the text was clear in that view, -1 if it was covered, and 0 if it was not drawn. Forgets the sighting.
    int takeVerdict(const osg::View* view, const FadeText& text)
    {
        const auto inView = _views.find(view);
        if (inView == _views.end()) return 0;
        const auto found = inView->second.find(&text);
        if (found == inView->second.end()) return 0;

        if (found->second.verdict == Verdict::Pending) judge(inView->second);
        const int verdict = static_cast<int>(found->second.verdict);
        inView->second.erase(found);
        if (inView->second.empty()) _views.erase(inView);
        return verdict;
    }

    void forget(const FadeText& text)
    {
        for (auto& [view, texts] : _views) texts.erase(&text);
    }

private:
    enum class Verdict
    {
        Covered = -1,
        Pending,
        Clear
    };

    struct Sighting
    {
        osg::BoundingBox box;
        Verdict verdict;
    };
    using InView = std::map<const FadeText*, Sighting>;

    /// From near to far, a text is covered if it overlaps one that is itself clear.
    static void judge(InView& texts)
    {
        std::vector<Sighting*> pending, clear;
        for (auto& [text, sighting] : texts)
            if (sighting.verdict == Verdict::Pending) pending.push_back(&sighting);
        std::stable_sort(pending.begin(), pending.end(), [](const Sighting* a, const Sighting* b) {
            return a->box.center().z() < b->box.center().z();
        });

        for (Sighting* sighting : pending)
        {
            const bool covered = std::any_of(clear.begin(), clear.end(), [&a = sighting->box](const Sighting* nearer) {
                const osg::BoundingBox& b = nearer->box;
                return a.xMin() < b.xMax() && b.xMin() < a.xMax() && a.yMin() < b.yMax() && b.yMin() < a.yMax();
            });
            sighting->verdict = covered ? Verdict::Covered : Verdict::Clear;
            if (!covered) clear.push_back(sighting);
        }
    }

    std::map<const osg::View*, InView> _views;
};
} // namespace

struct FadeText::FadeTextUpdateCallback : osg::DrawableUpdateCallback
{
    /// Files store it as a class that every reader knows. Reading a FadeText puts the real one back.
    const char* className() const override { return "Callback"; }

    void update(osg::NodeVisitor*, osg::Drawable* drawable) override
    {
        auto* text = dynamic_cast<FadeText*>(drawable);
        if (!text) return;
        Sightings& sightings = Sightings::instance();
        const std::lock_guard lock(sightings.mutex);
        for (auto& [view, color] : text->_viewBlendColourMap)
            color.a() = std::clamp(color.a() + text->_fadeSpeed * sightings.takeVerdict(view, *text), 0.0f, 1.0f);
    }
};

FadeText::FadeText() { init(); }

FadeText::FadeText(const Text& other, const osg::CopyOp& copyop) : Text(other, copyop)
{
    if (const auto* fading = dynamic_cast<const FadeText*>(&other)) _fadeSpeed = fading->_fadeSpeed;
    init();
}

FadeText::~FadeText()
{
    const std::lock_guard lock(Sightings::instance().mutex);
    Sightings::instance().forget(*this);
}

void FadeText::init()
{
    _libraryType = &typeid(FadeText);
    setDataVariance(DYNAMIC);
    setUpdateCallback(new FadeTextUpdateCallback);
}

void FadeText::drawImplementation(osg::RenderInfo& renderInfo) const
{
    osg::State& state = *renderInfo.getState();
    osg::Matrix toDevice;
    computeMatrix(toDevice, &state);
    toDevice = toDevice * state.getModelViewMatrix() * state.getProjectionMatrix();
    osg::BoundingBox box;
    for (unsigned int i = 0; i < 4 && _textBB.valid(); ++i) box.expandBy(_textBBWithMargin.corner(i) * toDevice);

    std::unique_lock lock(Sightings::instance().mutex);
    const osg::Vec4 multiplier = _viewBlendColourMap.try_emplace(renderInfo.getView(), 1, 1, 1, 1).first->second;
    if (box.valid()) Sightings::instance().note(renderInfo.getView(), *this, box);
    lock.unlock();

    if (multiplier.a() > 0) Text::drawImplementation(state, multiplier);
}
} // namespace osgText
