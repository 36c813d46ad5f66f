#include "OutputRecords.h"

#include "FileFormat.h"

namespace osgDB
{

namespace
{

/// Empty for a class without properties.
std::string schemaLine(ObjectWrapper& wrapper, const char* equals)
{
    StringList names;
    ObjectWrapper::TypeList types;
    wrapper.writeSchema(names, types);
    if (names.empty()) return {};
    std::string line = wrapper.getName() + equals;
    for (std::size_t i = 0; i < names.size(); ++i) line += names[i] + ':' + std::to_string(types[i]) + ' ';
    return line + '\n';
}

} // namespace

unsigned int OutputStream::Records::Numbering::idOf(const osg::Object* object, bool& isNew)
{
    const auto [entry, added] = ids.try_emplace(object, static_cast<unsigned int>(ids.size() + 1));
    isNew = added;
    // Letting go of an object that nobody owns yet would delete it.
    if (added && object && object->referenceCount() > 0) held.emplace_back(object);
    return entry->second;
}

OutputStream::Records::Class& OutputStream::Records::classNamed(const std::string& name, OutputStream& os)
{
    if (const auto found = classes.find(name); found != classes.end()) return found->second;
    const auto versionOf = [&os](const std::string& domain) { return os.getFileVersion(domain); };
    Class& added = classes.emplace(name, Class{{name, versionOf, {}}, nullptr}).first->second;
    for (const std::string& warning : added.plan.warnings) os.warn(warning);
    if (!added.plan.wrapper && !whyNoExtensions(os))
        os.warn("the class " + name + " has no wrapper, so its objects are left out of the file");
    return added;
}

std::string OutputStream::Records::schema() const
{
    std::map<std::string, ObjectWrapper*> used;
    for (const auto& [name, known] : classes)
        for (const auto& part : known.plan.chain) used[part->getName()] = part.get();
    std::string lines;
    for (const auto& [name, wrapper] : used) lines += schemaLine(*wrapper, "=");
    return lines;
}

void OutputStream::writeSchema(std::ostream& schema)
{
    for (const auto& [name, wrapper] : serialization::wrappers().getWrapperMap()) schema << schemaLine(*wrapper, " = ");
}

unsigned int OutputStream::findOrCreateArrayID(const osg::Array* array, bool& newID)
{
    return _records->arrays.idOf(array, newID);
}

unsigned int OutputStream::findOrCreateObjectID(const osg::Object* object, bool& newID)
{
    return _records->objects.idOf(object, newID);
}

void OutputStream::writeObject(const osg::Object* object)
{
    const std::string name = object ? _records->storedClassOf(*object, *this) : std::string();
    if (name.empty())
    {
        if (object && _records->open.empty()) throwException("no standard class can stand in for the root");
        *this << "NULL" << std::endl;
        return;
    }
    bool isNew = false;
    *this << name << BEGIN_BRACKET << std::endl;
    *this << PROPERTY("UniqueID") << findOrCreateObjectID(object, isNew) << std::endl;
    if (isNew)
    {
        writeObjectFields(object, name);
        _records->writeExtensions(_records->classNamed(name, *this), *object, *this);
    }
    *this << END_BRACKET << std::endl;
}

void OutputStream::writeObjectFields(const osg::Object* object)
{
    if (object) writeObjectFields(object, object->getCompoundClassName());
}

void OutputStream::writeObjectFields(const osg::Object* object, const std::string& compoundName)
{
    if (!object) return;
    if (_records->open.size() >= serialization::maximumNesting)
        return throwException("objects are nested more than " + std::to_string(_records->open.size()) + " deep");

    Records::Class& known = _records->classNamed(compoundName, *this);
    _records->open.push_back(&known);
    for (const serialization::ClassPlan::Step& step : known.plan.steps)
        if (step.property && !_exception && !step.property->write(*this, *object))
            warn("the property " + step.property->getName() + " of " + compoundName + " could not be written");
    _records->open.pop_back();
}

const osg::Object* OutputStream::getPrototype()
{
    if (_records->open.empty()) return nullptr;
    Records::Class& known = *_records->open.back();
    if (!known.prototype && known.plan.wrapper) known.prototype = known.plan.wrapper->createInstance();
    return known.prototype.get();
}

void OutputStream::throwException(const std::string& message)
{
    if (_exception) return;
    StringList fields = _fields;
    for (const Records::Class* known : _records->open) fields.push_back(known->plan.name);
    _exception = new OutputException(fields, message);
}

void OutputStream::warn(const std::string& message)
{
    if (_records->warnings.insert(message).second) OSG_WARN << "Warning: " << message << std::endl;
}

} // namespace osgDB
