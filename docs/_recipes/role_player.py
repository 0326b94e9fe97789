import os

# Otherwise importing litellm fetches a price list and reads .env.
os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"
os.environ["LITELLM_MODE"] = "PRODUCTION"

from negmas_llm import LLMNegotiator


class RolePlayer(LLMNegotiator):
    """Knows the story and its own role, as a student would."""

    def __init__(self):
        super().__init__(
            "openai",
            os.environ["MODEL"],
            api_base=os.environ["OPENAI_BASE_URL"],
            api_key=os.environ.get("OPENAI_API_KEY", "unused"),
        )

    def _send_to_llm(self, message, role="user", require_json=False):
        # `run` hands over the sheet after the class has been built.
        sheet = self.private_info["role_sheet"]
        if sheet not in self.system_prompt:
            self.system_prompt += f"\n\nYour role sheet:\n\n{sheet}"
        return super()._send_to_llm(message, role, require_json)
