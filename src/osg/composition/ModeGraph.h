#pragma once

#include "ModeStep.h"

namespace osg
{
namespace composition
{
/// Links each input to a provider, drops the steps that no root needs, and orders the rest.
class ModeGraph
{
public:
    explicit ModeGraph(std::vector<Step> steps);

    /// Empty if the steps fit together. Otherwise the functions below give nothing of use.
    const std::string& error() const { return _error; }

    /// The steps that are needed, by stage and then in the order in which they run.
    const std::vector<const Step*>& order() const { return _order; }
    const Step* providerOf(const Port& input) const { return input.provider < 0 ? nullptr : &_steps[input.provider]; }
    std::string describeTree() const;

private:
    int numSteps() const { return static_cast<int>(_steps.size()); }
    void listWriters();
    Stage earliestStage(const Step& step) const;
    void placeFloatingSteps();
    void sortWriters();
    void linkInOrder();
    void linkReaders();
    bool needs(int step, int other) const;
    void keep(int step);
    void checkTypes();
    void orderOverwrites();
    void sortSteps();
    void reportCycle(const std::vector<bool>& done);
    void describe(int step, const std::string& link, int depth, std::vector<bool>& shown, std::string& out) const;

    std::vector<Step> _steps;
    /// For each value, the steps that write it, in the order in which they do.
    std::map<std::string, std::vector<int>> _writers;
    /// For each step, those that must run before it besides its providers.
    std::vector<std::vector<int>> _predecessors;
    std::vector<bool> _kept;
    std::vector<const Step*> _order;
    std::string _error;
};
} // namespace composition
} // namespace osg
