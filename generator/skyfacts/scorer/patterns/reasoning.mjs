// `make scorer` writes this file from reasoning.py, which is the one to edit.
/* The patterns of all that is not reply: reasoning, special tokens, code fences and invented turns. */

import { Pattern, Rewrite, raw } from "../matching.mjs";
import { CHOICE } from "./choices.mjs";
import { SIGN } from "./signs.mjs";
import { LINE_END } from "./words.mjs";

// The tags that hold reasoning, or a tool's call or result, which are no more the model's answer than reasoning is.
export const THOUGHT = "(?:think|thinking|thought|reasoning|tool_(?:call|response|result)(?: [^<>]{1,200})?)";
// In the Harmony format, the rest of the header of the final channel, which holds the reply.
export const HARMONY_FINAL = raw` ?final(?: ?<\|constrain\|> ?[a-z]{1,20})?`;
// In the Harmony format, all of any other channel, up to the token that closes it.
export const HARMONY_OTHER = raw`[^<]*(?:<(?!\|(?:end|call|channel)\|)[^<]*)*<\|(?:end|call)\|>`;

// A mark that closes reasoning.
export const REASONING_ENDS = new Pattern(
  raw`</${THOUGHT}>|\[/think\]|◁/think▷|<channel\|>`
    // This is what is left of Harmony's final header when a server drops the special tokens.
    + "|assistantfinal"
    + raw`|<\|channel\|>(?:${HARMONY_FINAL}|${HARMONY_OTHER})`,
  {
    takes: ["virgo?«</think>»leo", "«<|channel|>final»<|message|>leo", "<|channel|>analysis virgo?<|end|>"],
    leaves: ["<think>virgo?", "<|channel|>analysis virgo?"],
  },
);

// A mark that opens reasoning.
export const REASONING_OPENS = new Pattern(
  raw`<${THOUGHT}>|\[think\]|◁think▷|<\|channel(?:>thought|\|>)`,
  {
    takes: ["«<thinking>»virgo?", "«<|channel|>»analysis"],
    leaves: ["i think so", "</think>"],
  },
);

// The token that opens a turn of a chat.
export const TURN = raw`<(?:\|(?:im_)?start\|>|start_of_turn>|\|turn>)`;
// Three or more backticks or tildes.
export const FENCE = raw`(?:\x60{3,}|~{3,})`;
// What follows a code fence on its line is the name of a language, unless it is the answer.
export const LANGUAGE = `(?!${SIGN}|${CHOICE})[a-z][a-z0-9+-]*`;

// These drop the tokens of chat templates, and code fences.
export const SPECIAL_TOKENS = [
  // The start of a user's turn is spelt so that `NEXT_TURN` finds it.
  new Rewrite(
    raw`${TURN}user|<\|user\|>|\[inst\]`,
    "\nuser:",
    {
      takes: { "leo<|im_start|>user": "leo\nuser:" },
      leaves: ["<|im_start|>assistant"],
    },
  ),
  // The start of the model's own turn, and the tokens that end or pad one, are spaces.
  new Rewrite(
    raw`${TURN}(?:assistant|model)?|<(?:/?s|[be]os|pad|end_of_turn|turn\|)>`,
    " ",
    {
      takes: { "<start_of_turn>model": " ", "leo</s>": "leo " },
      leaves: ["<answer>"],
    },
  ),
  // So is any other token between bars, but for the two that box an answer.
  new Rewrite(
    raw`<[|｜](?!(?:begin|end)_of_box\|)[a-z0-9_▁ :./-]{1,60}[|｜]>`,
    " ",
    {
      takes: { "leo<|im_end|>": "leo " },
      leaves: ["<|begin_of_box|>"],
    },
  ),
  // A line that is only a code fence goes.
  new Rewrite(
    raw`\n[ \t>]*${FENCE} ?(?:${LANGUAGE})?[ \t]*(?=${LINE_END})`,
    "\n",
    {
      takes: { "\n```text\nleo": "\n\nleo" },
      leaves: ["\n```leo\n"],
    },
  ),
];

// The start of a question or a turn that the model has invented after its reply.
export const NEXT_TURN = new Pattern(
  raw`\n[ #*>]{0,9}(?:user|human|q|(?:follow[ -]up |next )?(?:question|problem))[ 0-9]{0,4}\**:`,
  {
    takes: ["leo«\nuser:» and mars?", "leo«\n**question 2**:»"],
    leaves: ["leo\nthe question: which sign?"],
  },
);
