#include "Reading.h"

#include "osgDB/serialization/FileFormat.h"

#include <osg/Billboard>
#include <osg/Geometry>
#include <osg/LOD>
#include <osg/Sequence>

namespace osgDB::dotosg
{

namespace
{

using serialization::excerpt;

bool isLabel(const Field& token) { return token.isString() && !token.isOpenBracket() && !token.isCloseBracket(); }
bool atUse(Input& in) { return in[0].matchWord("Use") && isLabel(in[1]); }
bool atLabel(Input& in) { return in[0].matchWord("UniqueID") && isLabel(in[1]); }
bool atRecord(Input& in) { return in[0].isWord() && in[1].isOpenBracket(); }

std::string lineOf(Input& in)
{
    const std::size_t line = in[0].getLineNumber();
    return "line " + std::to_string(line ? line : in.getFieldReader().getLineNumber()) + ": ";
}

/// Whether the group keeps something for each child by its index.
bool countsChildren(const osg::Group& group)
{
    return group.asSwitch() || dynamic_cast<const osg::LOD*>(&group) || dynamic_cast<const osg::Sequence*>(&group) ||
           dynamic_cast<const osg::Billboard*>(&group);
}

/// Users of a Geode take its children for drawables, so it gets those of the stand-in and not the stand-in itself.
void adoptStandIn(osg::Group& parent, osg::Group& standIn, bool isSurelyAChild)
{
    const unsigned int before = parent.getNumChildren();
    if (parent.asGeode())
    {
        for (unsigned int i = 0; i < standIn.getNumChildren(); ++i)
        {
            osg::Node* child = standIn.getChild(i);
            if (!child->getStateSet()) child->setStateSet(standIn.getStateSet());
            parent.addChild(child);
        }
    }
    else if (standIn.getNumChildren() > 0)
        parent.addChild(&standIn);

    if (parent.getNumChildren() == before && isSurelyAChild && countsChildren(parent))
        parent.addChild(parent.asGeode() ? static_cast<osg::Node*>(new osg::Geometry) : &standIn);
}

} // namespace

void Reading::fail(Input& in, const std::string& cause)
{
    if (failed()) return;
    const std::string line = lineOf(in);
    // A cut leaves a token or two that make no sense, and is the real cause.
    const bool isCut = !in[1].getStr() && in.getFieldReader().endedEarly();
    keepError(line + (isCut ? "the file ends early" : cause) + context());
    in.detach();
}

void Reading::warn(Input& in, const std::string& text) { warnOnce(lineOf(in), text); }

void Reading::later(std::string_view key, std::function<void()> action)
{
    // An application may call a wrapper's function by itself, outside any record.
    if (_records.empty()) return action();
    auto& actions = _records.back().actions;
    std::erase_if(actions, [&](const auto& earlier) { return earlier.first == key; });
    actions.emplace_back(key, std::move(action));
}

osg::Object* Reading::read(Input& in, const basic_type_wrapper& wanted)
{
    if (atUse(in)) return reuse(in, wanted);
    const Plan* plan = atRecord(in) ? catalogue.forName(in[0].getText()) : nullptr;
    return plan && wanted.matches(plan->prototype) ? readRecord(in, *plan, false).release() : nullptr;
}

osg::Object* Reading::reuse(Input& in, const basic_type_wrapper& wanted)
{
    osg::Object* object = in.getObjectForUniqueID(in[1].getText());
    if (!object || !wanted.matches(object)) return nullptr;
    if (!nesting.revisit(*object)) fail(in, Nesting::tooDeep());
    in += 2;
    return failed() ? nullptr : object;
}

osg::ref_ptr<osg::Object> Reading::readRecord(Input& in, const Plan& plan, bool isStandIn)
{
    osg::ref_ptr<osg::Object> object = plan.prototype->cloneType();
    if (!object) return nullptr;
    if (!nesting.enter(*object)) fail(in, Nesting::tooDeep());
    _records.emplace_back().isStandIn = isStandIn;

    readFields(in, plan, *object);
    for (const auto& [key, action] : std::exchange(_records.back().actions, {}))
        if (!failed()) action();
    ++in;

    _records.pop_back();
    nesting.leave();
    return failed() ? nullptr : object;
}

/// Stops at the record's closing brace.
void Reading::readFields(Input& in, const Plan& plan, osg::Object& object)
{
    const int depth = in[1].getNoNestedBrackets();
    const auto isOver = [&] { return in[0].getNoNestedBrackets() < depth; };
    in += 2;
    while (!failed())
    {
        const std::size_t start = in.getNumFieldsPassed();
        if (atLabel(in)) readLabel(in, object);
        for (const auto& part : plan.parts)
            if (part->getReadFunc() && !failed()) part->getReadFunc()(object, in);
        _records.back().isFirstPass = false;

        if (!isOver() && in.getNumFieldsPassed() == start)
            passOver(in, object.asNode() ? object.asNode()->asGroup() : nullptr);
        if (isOver()) break;
    }
    if (in.eof()) fail(in, "the record has no closing brace");
}

void Reading::readLabel(Input& in, osg::Object& object)
{
    // In a record that we do not know, further labels are those of its arrays.
    if (inStandIn() && _records.back().hasLabel)
        _labelsPassedOver.insert(in[1].getText());
    else
        in.registerUniqueIDForObject(in[1].getText(), &object);
    if (inStandIn()) _standIns.insert(&object);
    _records.back().hasLabel = true;
    nesting.share();
    in += 2;
}

std::vector<osg::ref_ptr<osg::Object>> Reading::readAll(Input& in)
{
    std::vector<osg::ref_ptr<osg::Object>> objects;
    const osg::ref_ptr<osg::Group> standIns = new osg::Group;
    while (!in.eof())
    {
        if (osg::Object* object = in.readObject())
            objects.emplace_back(object);
        else
            passOver(in, standIns.get());
        if (standIns->getNumChildren() == 0) continue;
        objects.emplace_back(standIns->getChild(0));
        standIns->removeChildren(0, 1);
    }
    if (in.getFieldReader().endedEarly()) fail(in, "the file ends early");
    return objects;
}

void Reading::passOver(Input& in, osg::Group* parent)
{
    if (atUse(in)) return passOverUse(in, parent);
    if (atRecord(in)) return passOverRecord(in, parent);

    // The values of an unknown keyword need no warnings of their own.
    if (!inStandIn() && in.getNumFieldsPassed() != _endOfLastGap && in[1].getStr())
        warn(in, excerpt(in[0].getText()) + " is not understood here, and is passed over");
    in[0].isOpenBracket() ? skipBlock(in) : void(++in);
    _endOfLastGap = in.getNumFieldsPassed();
}

void Reading::passOverUse(Input& in, osg::Group* parent)
{
    const std::string& label = in[1].getText();
    osg::Object* object = in.getObjectForUniqueID(label);
    auto* standIn = _standIns.contains(object) ? dynamic_cast<osg::Group*>(object) : nullptr;
    if (parent && standIn && !nesting.isOpen(*standIn))
    {
        if (!nesting.revisit(*standIn)) return fail(in, Nesting::tooDeep());
        adoptStandIn(*parent, *standIn, true);
    }
    else if (!inStandIn() && !_labelsPassedOver.contains(label))
        warn(in, "the use of " + excerpt(label) + " is passed over, as " +
                     (object ? "an " + object->getCompoundClassName() + " does not belong here"
                             : "nothing before it has that label"));
    in += 2;
}

void Reading::passOverRecord(Input& in, osg::Group* parent)
{
    const std::string name = in[0].getText();
    const bool isOfKit = !kitOf(name).empty();
    const bool isKnown = catalogue.forName(name) != nullptr;
    // In a record that we do not know, a bare name in front of a block is one of its fields.
    const Plan* group = parent && !isKnown && (isOfKit || !inStandIn()) ? catalogue.forName("osg::Group") : nullptr;

    if (isKnown && !inStandIn()) warn(in, excerpt(name) + " does not belong here, and is passed over");
    if (!isKnown && (group || !inStandIn()))
        warn(in, excerpt(name) + " is not known; it is passed over" + (group ? ", and any children are kept" : ""));

    if (!group)
        skipBlock(static_cast<Input&>(++in));
    else if (const osg::ref_ptr<osg::Object> standIn = readRecord(in, *group, true))
        adoptStandIn(*parent, *standIn->asNode()->asGroup(), isOfKit);
}

void Reading::skipBlock(Input& in)
{
    for (const int depth = in[0].getNoNestedBrackets(); !in.eof() && in[0].getNoNestedBrackets() >= depth; ++in)
        if (atLabel(in)) _labelsPassedOver.insert(in[1].getText());
    ++in;
}

} // namespace osgDB::dotosg
