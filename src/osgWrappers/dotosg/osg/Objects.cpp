// What every object has, and the callbacks.
#include "Parts.h"

#include "osgDB/serialization/FileFormat.h"

#include <osg/AnimationPath>
#include <osg/ClusterCullingCallback>
#include <osg/UserDataContainer>

#include <algorithm>

/// The symbol that USE_DOTOSGWRAPPER_LIBRARY(osg) refers to.
extern "C" void dotosgwrapper_library_osg() {}

namespace osgDB::dotosg
{

namespace
{

const Names variances = NAMES(osg::Object::DataVariance, STATIC, DYNAMIC, UNSPECIFIED);
const Names loopModes = NAMES(osg::AnimationPath::LoopMode, SWING, LOOP, NO_LOOPING);

void userData(Fields& io, osg::Object& self)
{
    const osg::Object* data = nullptr;
    if (io.writing())
    {
        data = dynamic_cast<const osg::Object*>(self.getUserData());
        if (data && Writing::of(io.out()).nesting.isOpen(*data)) data = nullptr;
        LOST(self.getUserData() && !data, "user data that is not an Object, or that contains its owner");
    }
    if (const auto read = io.wrapped("UserData", data)) self.setUserData(read.get());
}

ABSTRACT(osg, Object)
{
    if (io.reading() || self.getDataVariance() != self.UNSPECIFIED) CHOICE("DataVariance", DataVariance, variances);
    if (io.reading() ? io.at("name") : !self.getName().empty()) FIELD("name", Name);
    if (io.at("UserData")) userData(io, self);

    const osg::UserDataContainer* container = self.getUserDataContainer();
    LOST(container && container->getNumUserObjects() > 0, "user values and user objects");
    LOST(container && container->getNumDescriptions() > 0 && (!self.asNode() || self.asNode()->asDrawable()),
         "the descriptions of drawables and of state");
}

RECORD(osg, NodeCallback, "Object NodeCallback")
{
    if (io.writing()) writeChain(io, self.getNestedCallback());
    while (const auto nested = io.object<osg::Callback>()) appended(io, &self, nested.get());
}

RECORD(osg, AnimationPath, "Object AnimationPath")
{
    using Key = std::pair<double, osg::AnimationPath::ControlPoint>;
    CHOICE("LoopMode", LoopMode, loopModes);
    if (!io.at("ControlPoints")) return;
    std::vector<Key> keys(self.getTimeControlPointMap().begin(), self.getTimeControlPointMap().end());
    io.list("ControlPoints", io.Uncounted, keys, [&](Key& key) {
        osg::Vec3d position = key.second.getPosition(), scale = key.second.getScale();
        osg::Quat rotation = key.second.getRotation();
        io.values({key.first, position, rotation, scale});
        if (std::isnan(key.first)) throw Failure("the time of a control point is not a number");
        if (io.reading()) self.insert(key.first, {position, rotation, scale});
    });
}

RECORD(osg, AnimationPathCallback, "Object AnimationPathCallback")
{
    FIELD("pivotPoint", PivotPoint);
    FIELD("timeOffset", TimeOffset);
    FIELD("timeMultiplier", TimeMultiplier);
    OBJECT(osg::AnimationPath, AnimationPath);
    LOST(self.getUseInverseMatrix(), "an animation's inverse matrix");
    LOST(self.getPause(), "an animation's pause");
}

RECORD(osg, ClusterCullingCallback, "Object ClusterCullingCallback")
{
    FIELD("controlPoint", ControlPoint);
    FIELD("normal", Normal);
    FIELD("radius", Radius);
    FIELD("deviation", Deviation);
}

/// Whether the record of the callback holds the rest of its chain.
bool holdsNested(Fields& io, const osg::Callback& callback)
{
    const auto& parts = Writing::of(io.out()).catalogue.forObject(callback)->parts;
    return std::ranges::any_of(parts, [](const auto& part) { return part->getName() == "osg::NodeCallback"; });
}

/// The last callback of a chain, and the length of the chain.
std::pair<osg::Callback*, std::size_t> endOfChain(osg::Callback* chain)
{
    std::size_t length = 1;
    for (; chain->getNestedCallback(); ++length) chain = chain->getNestedCallback();
    return {chain, length};
}

} // namespace

const osg::Callback* writeChain(Fields& io, const osg::Callback* chain, bool (*fits)(const osg::Callback&))
{
    for (std::size_t length = 1; chain; chain = chain->getNestedCallback(), ++length)
    {
        if (length > serialization::maximumNesting) throw Failure(Nesting::tooDeep());
        if (!io.canWrite(chain)) continue;
        if (fits && !fits(*chain)) return chain;
        // A callback that has been written brings its chain with it.
        std::string label;
        const bool isComplete = io.out().getUniqueIDForObject(chain, label) || holdsNested(io, *chain);
        io.object(chain);
        if (isComplete) break;
    }
    return nullptr;
}

osg::Callback* appended(Fields& io, osg::Callback* chain, osg::Callback* next)
{
    if (!chain) return next;
    const auto [last, length] = endOfChain(chain);
    const auto [newLast, added] = endOfChain(next);
    if (last == newLast) throw Failure(describe(*next) + " follows itself, which makes a cycle");

    // Other chains may lead into this one.
    auto& longest = Reading::of(io.in()).chainLengths;
    const std::size_t total = std::max(longest[last], length) + added;
    if (total > serialization::maximumNesting) throw Failure(Nesting::tooDeep());
    longest[newLast] = std::max(longest[newLast], total);
    last->setNestedCallback(next);
    return chain;
}

} // namespace osgDB::dotosg
