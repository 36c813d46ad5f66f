#include "Writing.h"

#include "osgDB/serialization/FileFormat.h"

namespace osgDB::dotosg
{

void Writing::fail(Output& out, const std::string& cause)
{
    keepError(cause + context());
    out.setstate(std::ios::failbit);
}

const Plan* Writing::planFor(const osg::Object& object)
{
    if (omitted.contains(&object)) return nullptr;
    const Plan* plan = catalogue.forObject(object);
    if (plan && typeid(*plan->prototype) == typeid(object)) return plan;

    // A subclass need not give itself a name.
    const std::string name = object.getCompoundClassName();
    const Plan* namesake = catalogue.forName(name);
    const std::string subject = namesake ? "a subclass of " + name : name;
    const std::string detail = object.getName().empty() ? context() : ": " + serialization::excerpt(object.getName());
    if (plan)
        warn(subject + " is written as " + plan->name + ", and what it adds to that is left out", detail);
    else
        warn(subject + " is left out, as the .osg format has no record for it", detail);
    return plan;
}

std::string Writing::labelIfShared(Output& out, const osg::Object& object)
{
    std::string label;
    if (object.referenceCount() <= 1) return label;
    out.createUniqueIDForObject(&object, label);
    out.registerUniqueIDForObject(&object, label);
    _labelled.emplace_back(&object);
    return label;
}

bool Writing::write(Output& out, const osg::Object& object)
{
    if (failed()) return false;
    if (std::string label; out.getUniqueIDForObject(&object, label))
    {
        if (!nesting.revisit(object)) fail(out, Nesting::tooDeep());
        out.writeUseID(label);
        return !failed();
    }

    const Plan* plan = planFor(object);
    if (!plan) return false;
    if (!nesting.enter(object)) fail(out, Nesting::tooDeep());
    out.writeBeginObject(plan->name);
    out.moveIn();
    if (const std::string label = labelIfShared(out, object); !label.empty())
    {
        out.writeUniqueID(label);
        nesting.share();
    }
    for (const auto& part : plan->parts)
    {
        // A wrapper that leaves the stream in hexadecimal would spoil the numbers of the next.
        const std::ios::fmtflags flags = out.flags();
        if (part->getWriteFunc() && !failed()) part->getWriteFunc()(object, out);
        out.flags(flags);
    }
    out.moveOut();
    out.writeEndObject();
    nesting.leave();
    return !failed();
}

} // namespace osgDB::dotosg
