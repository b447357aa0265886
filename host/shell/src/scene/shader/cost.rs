//! Works out the most that a shader can do for one pixel, so that none can hang the GPU.

use wgpu::naga::{
    BinaryOperator, Block, Expression, Function, Handle, Literal, LocalVariable, Module, Span, Statement,
};

/// A step is one expression. The host's own lighting takes about 6,000 of them.
pub const MAX_STEPS: u64 = 40_000;
/// The host's one loop is over the lights.
const HOST_LOOP_TURNS: u64 = 32;
/// Numbers this small neither wrap nor lose a step to rounding.
const MAX_COUNT: f64 = 4096.0;

/// The steps of the longest entry point, or the place of a loop that has no known end.
pub fn of(module: &Module, is_foreign: &dyn Fn(Span) -> bool) -> Result<u64, Span> {
    let mut costs = Vec::new();
    // A valid module lists each function after those that it calls.
    let functions = module.functions.iter().map(|(_, function)| function);
    for function in functions.chain(module.entry_points.iter().map(|entry| &entry.function)) {
        costs.push(Meter { module, function, costs: &costs, is_foreign }.block(&function.body)?);
    }
    Ok(costs.into_iter().max().unwrap_or(0))
}

struct Meter<'a> {
    module: &'a Module,
    function: &'a Function,
    costs: &'a [u64],
    is_foreign: &'a dyn Fn(Span) -> bool,
}

pub fn inner_blocks(statement: &Statement) -> Vec<&Block> {
    match statement {
        Statement::Block(block) => vec![block],
        Statement::If { accept, reject, .. } => vec![accept, reject],
        Statement::Switch { cases, .. } => cases.iter().map(|case| &case.body).collect(),
        Statement::Loop { body, continuing, .. } => vec![body, continuing],
        _ => Vec::new(),
    }
}

impl Meter<'_> {
    /// Every branch counts, since neighbouring pixels may take them all.
    fn block(&self, block: &Block) -> Result<u64, Span> {
        let mut total = 0_u64;
        for (statement, &span) in block.span_iter() {
            let mut inner = 1_u64;
            for block in inner_blocks(statement) {
                inner = inner.saturating_add(self.block(block)?);
            }
            total = total.saturating_add(match statement {
                Statement::Emit(expressions) => expressions.clone().count() as u64,
                Statement::Call { function, .. } => self.costs[function.index()].saturating_add(1),
                Statement::Loop { .. } if !(self.is_foreign)(span) && span.is_defined() => {
                    inner.saturating_mul(HOST_LOOP_TURNS)
                }
                Statement::Loop { body, continuing, .. } => {
                    inner.saturating_mul(self.turns(body, continuing).ok_or(span)?)
                }
                _ => inner,
            });
        }
        Ok(total)
    }

    /// How often a loop can go round, if it is a `for` whose counter only its own step changes.
    fn turns(&self, body: &Block, continuing: &Block) -> Option<u64> {
        let test = body.iter().find(|statement| !matches!(statement, Statement::Emit(_)))?;
        let Statement::If { condition, accept, reject } = test else { return None };
        let Expression::Binary { op: BinaryOperator::Less | BinaryOperator::LessEqual, left, right: end } =
            self.function.expressions[*condition]
        else {
            return None;
        };
        let counter =
            self.loaded(left, body).filter(|_| accept.is_empty() && matches!(reject[..], [Statement::Break]))?;

        let Some(&Statement::Store { value: next, .. }) = continuing.last() else { return None };
        let Expression::Binary { op: BinaryOperator::Add, left, right: step } = self.function.expressions[next] else {
            return None;
        };
        if self.loaded(left, continuing)? != counter
            || !self.writes(counter, body)?.is_empty()
            || self.writes(counter, continuing)? != [next]
        {
            return None;
        }
        let mut start = self.function.local_variables[counter].init.map_or(Some(0.0), |init| self.number(init))?;
        for value in self.writes(counter, &self.function.body)?.into_iter().filter(|&value| value != next) {
            start = start.min(self.number(value)?);
        }
        let step = self.number(step).filter(|&step| step >= 0.01)?;
        Some(((self.number(end)? - start) / step).max(0.0) as u64 + 1)
    }

    /// The variable that an expression reads afresh in `block`.
    fn loaded(&self, expression: Handle<Expression>, block: &Block) -> Option<Handle<LocalVariable>> {
        let Expression::Load { pointer } = self.function.expressions[expression] else { return None };
        let emits = |statement: &Statement| matches!(statement, Statement::Emit(range) if range.clone().any(|emitted| emitted == expression));
        self.variable(pointer).filter(|_| block.iter().any(emits))
    }

    fn variable(&self, pointer: Handle<Expression>) -> Option<Handle<LocalVariable>> {
        if let Expression::LocalVariable(variable) = self.function.expressions[pointer] { Some(variable) } else { None }
    }

    /// Each value that a block stores in a variable, unless it lends the variable to a function.
    fn writes(&self, variable: Handle<LocalVariable>, block: &Block) -> Option<Vec<Handle<Expression>>> {
        let (is_it, mut values) =
            (|pointer: &Handle<Expression>| self.variable(*pointer) == Some(variable), Vec::new());
        for statement in block {
            match statement {
                Statement::Store { pointer, value } if is_it(pointer) => values.push(*value),
                Statement::Call { arguments, .. } if arguments.iter().any(is_it) => return None,
                _ => {}
            }
            for block in inner_blocks(statement) {
                values.extend(self.writes(variable, block)?);
            }
        }
        Some(values)
    }

    fn number(&self, expression: Handle<Expression>) -> Option<f64> {
        let expression = match &self.function.expressions[expression] {
            Expression::Constant(constant) => &self.module.global_expressions[self.module.constants[*constant].init],
            expression => expression,
        };
        let number = match *expression {
            Expression::Literal(Literal::I32(number)) => number.into(),
            Expression::Literal(Literal::U32(number)) => number.into(),
            Expression::Literal(Literal::F32(number)) => number.into(),
            _ => return None,
        };
        Some(number).filter(|number: &f64| number.abs() <= MAX_COUNT)
    }
}
